import {
  createClient,
  REALTIME_SUBSCRIBE_STATES,
  type SupabaseClient,
} from "@supabase/supabase-js";
import { z } from "zod";
import { askUntil } from "#app/lib/wait.ts";
import type { Product } from "#bench/product.ts";
import { nowInSeconds } from "#bench/timing.ts";
import { createChat, signUp, tokenSource, type User } from "#bench/users.ts";

const DRAIN_PATIENCE_SECONDS = 30;

const messageSchema = z.object({ clientId: z.string() });

/** Someone with a socket of their own, subscribed to their own topic. */
export interface Listener extends User {
  supabase: SupabaseClient;
  /** Each time that a message came, by its client id. */
  arrivals: Map<string, number[]>;
  isDrained: boolean;
}

/** One direction of a chat. */
export interface Route {
  chatId: string;
  sender: Listener;
  recipient: Listener;
}

async function connect({ settings }: Product, name: string, sockets: AsyncDisposableStack) {
  const user = await signUp(settings, name);
  const supabase = createClient(settings.SUPABASE_URL, settings.SUPABASE_PUBLISHABLE_KEY, {
    accessToken: tokenSource(settings, user),
  });
  const listener: Listener = { ...user, supabase, arrivals: new Map(), isDrained: false };
  const { arrivals } = listener;

  await supabase.realtime.setAuth();
  sockets.defer(() => void supabase.removeAllChannels());
  const status = await new Promise<REALTIME_SUBSCRIBE_STATES>((resolve) => {
    supabase
      .channel(`user:${user.id}`, { config: { private: true } })
      .on("broadcast", { event: "receiveMessage" }, ({ payload }) => {
        const { clientId } = messageSchema.parse(payload);
        arrivals.set(clientId, [...(arrivals.get(clientId) ?? []), nowInSeconds()]);
      })
      .on("broadcast", { event: "drained" }, () => (listener.isDrained = true))
      .subscribe(resolve);
  });
  if (status !== REALTIME_SUBSCRIBE_STATES.SUBSCRIBED) throw new Error(`${name} got ${status}.`);
  return listener;
}

/** People in pairs, each pair with a chat. Everyone is the sender of one route. */
export async function gatherCrowd(
  product: Product,
  size: number,
  signal: AbortSignal,
): Promise<{ routes: Route[] } & AsyncDisposable> {
  await using sockets = new AsyncDisposableStack();
  const routes: Route[] = [];

  while (routes.length < size) {
    signal.throwIfAborted();
    const [one, other] = await Promise.all([
      connect(product, `Person ${routes.length}`, sockets),
      connect(product, `Person ${routes.length + 1}`, sockets),
    ]);
    const chatId = await createChat(product.settings, one, other);
    routes.push(
      { chatId, sender: one, recipient: other },
      { chatId, sender: other, recipient: one },
    );
  }
  return Object.assign(sockets.move(), { routes });
}

/** Broadcasts keep their order, so whatever has not come before this last one never will. */
export async function drain({ sql }: Product, listeners: Listener[]): Promise<void> {
  await sql`
    select realtime.send('{}', 'drained', 'user:' || id)
    from unnest(${listeners.map(({ id }) => id)}::text[]) id`;

  const countWaiting = () =>
    Promise.resolve(listeners.filter(({ isDrained }) => !isDrained).length);
  const waiting = await askUntil(countWaiting, (count) => count === 0, DRAIN_PATIENCE_SECONDS);
  if (waiting > 0) throw new Error(`${waiting} clients are no longer listening.`);
}
