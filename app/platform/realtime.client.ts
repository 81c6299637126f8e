import {
  REALTIME_SUBSCRIBE_STATES,
  RealtimeClient,
  type RealtimeChannel,
} from "@supabase/realtime-js";
import { RESYNC, announce, type BroadcastListener } from "./broadcasts.ts";
import { pause } from "./pause.client.ts";
import { forgetSupabaseAccess, supabaseAccess } from "./supabase-access.client.ts";

/** Hosted Realtime caps connections, so a tab that nobody looks at gives its own up. */
const HIDDEN_FOR_MS = 3 * 60_000;
const POLL_MS = 5000;
/** The last broadcast, if lost, leaves no gap to notice. So even a connected tab asks now and then. */
const CONNECTED_POLL_MS = 30_000;
const LONGEST_PAUSE_MS = 30_000;

let client: RealtimeClient | undefined;
/** Topics that the page wants besides the viewer's own. They are joined again on each connection. */
const topics = new Map<string, { listener: BroadcastListener; channel?: RealtimeChannel }>();
let leaving: Promise<unknown> = Promise.resolve();

function channelOn(
  realtime: RealtimeClient,
  topic: string,
  listener: BroadcastListener,
): RealtimeChannel {
  return realtime
    .channel(topic, { config: { private: true } })
    .on("broadcast", { event: "*" }, ({ event, payload }) => listener(event, payload));
}

function joinWanted(): void {
  for (const [topic, wanted] of topics) {
    if (client) wanted.channel ??= channelOn(client, topic, wanted.listener).subscribe();
  }
}

/** Lasts as long as one connection does, and tells whether it was ever up. */
async function connectOnce(viewerId: string, ended: AbortSignal): Promise<boolean> {
  const { supabaseUrl, apiKey } = await supabaseAccess();
  const realtime = new RealtimeClient(`${supabaseUrl.replace(/^http/, "ws")}/realtime/v1`, {
    params: { apikey: apiKey },
    accessToken: async () => (await supabaseAccess()).token,
  });
  await realtime.setAuth();
  if (ended.aborted) return false;

  const over = new AbortController();
  await new Promise((resolve) => {
    ended.addEventListener("abort", resolve, { signal: over.signal });
    // The sign-in that ended may be this one. Asking for the next connection's token finds out.
    const listener: BroadcastListener = (event, payload) =>
      event === "signInEnded" ? resolve(event) : announce(event, payload);
    channelOn(realtime, `user:${viewerId}`, listener).subscribe((status) => {
      if (over.signal.aborted || status !== REALTIME_SUBSCRIBE_STATES.SUBSCRIBED)
        return resolve(status);
      client = realtime;
      joinWanted();
      // Only now can nothing fall between the fetch and the broadcasts.
      announce(RESYNC);
    });
  });

  over.abort();
  const wasUp = client === realtime;
  if (wasUp) client = undefined;
  for (const wanted of topics.values()) wanted.channel = undefined;
  void realtime.removeAllChannels();
  return wasUp;
}

/** Each try has a new client, since realtime-js does not rejoin a channel that the server closed. */
async function keepConnected(viewerId: string, ended: AbortSignal): Promise<void> {
  for (let failures = 0; !ended.aborted;) {
    const wasUp = await connectOnce(viewerId, ended).catch(() => false);
    failures = wasUp ? 0 : failures + 1;
    forgetSupabaseAccess();
    // Spread out, so that clients that were dropped together do not come back together.
    await pause(Math.min(500 * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random()), ended);
  }
}

/** Passes the viewer's broadcasts to `onBroadcast`, and polls while it cannot, until the signal. */
export function stayConnected(viewerId: string, signal: AbortSignal): void {
  let awake: AbortController | undefined;
  let sleepTimer: number | undefined;
  let pollTimer: number | undefined;

  function onVisibility(): void {
    clearTimeout(sleepTimer);
    if (document.hidden) sleepTimer = window.setTimeout(() => awake?.abort(), HIDDEN_FOR_MS);
    if (awake && !document.hidden) announce(RESYNC);
    if (awake && (document.hidden || !awake.signal.aborted)) return;
    awake = new AbortController();
    void keepConnected(viewerId, awake.signal);
  }

  function poll(waitedMs: number): void {
    const isDue = !document.hidden && waitedMs >= (client ? CONNECTED_POLL_MS : POLL_MS);
    if (isDue) announce(RESYNC);
    pollTimer = window.setTimeout(() => poll((isDue ? 0 : waitedMs) + POLL_MS), POLL_MS);
  }

  if (signal.aborted) return;
  document.addEventListener("visibilitychange", onVisibility, { signal });
  window.addEventListener("online", () => announce(RESYNC), { signal });
  signal.addEventListener("abort", () => {
    awake?.abort();
    clearTimeout(pollTimer);
  });
  onVisibility();
  poll(0);
}

/** Listens on a topic until the signal. Gives the function that speaks on it, when connected. */
export function joinTopic(
  topic: string,
  listener: BroadcastListener,
  signal: AbortSignal,
): (event: string, payload: object) => void {
  if (!signal.aborted) topics.set(topic, { listener });
  // realtime-js would hand back the same topic's old channel while that is still closing.
  void leaving.then(joinWanted);

  signal.addEventListener("abort", () => {
    const channel = topics.get(topic)?.channel;
    topics.delete(topic);
    if (channel && client) leaving = client.removeChannel(channel);
  });

  return (event, payload) => {
    const channel = topics.get(topic)?.channel;
    // On any other channel, realtime-js would fall back to HTTP.
    if (channel?.state === "joined") void channel.send({ type: "broadcast", event, payload });
  };
}
