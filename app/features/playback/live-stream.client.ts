import Hls, { type ErrorData } from "hls.js";
import { keepPlaying } from "./keep-playing.client.ts";
import { isWebKit } from "./webkit.ts";

const CHECK_EVERY_MS = 1000;
/** With no new frame for this many checks, it says so, and then starts afresh. */
const WAITING_AFTER_CHECKS = 2;
const STUCK_AFTER_CHECKS = 10;
/** Further behind than this, it jumps ahead. Nearer, it plays a little faster, except in WebKit. */
const TOO_LATE_SECONDS = 4;

interface Options {
  playlist: () => string;
  autoPlay: boolean;
  onWaiting: (isWaiting: boolean) => void;
}

/** Plays low-latency HLS at its newest moment, through new tokens, pauses and an encoder's return. */
export class LiveStream {
  readonly #video: HTMLVideoElement;
  readonly #playlist: () => string;
  readonly #onWaiting: (isWaiting: boolean) => void;
  readonly #stopped = new AbortController();
  readonly #checking = setInterval(() => this.#check(), CHECK_EVERY_MS);
  #hls: Hls | undefined;
  #isBroken = false;
  #stillSinceOpened = 0;
  #last = { position: 0, checksAgo: 0 };

  constructor(video: HTMLVideoElement, { playlist, autoPlay, onWaiting }: Options) {
    this.#video = video;
    this.#onWaiting = onWaiting;
    this.#playlist = playlist;
    const { signal } = this.#stopped;
    video.addEventListener("error", () => (this.#isBroken = true), { signal });

    video.autoplay = autoPlay;
    keepPlaying(video, signal);
    this.#open();
  }

  stop(): void {
    this.#stopped.abort();
    clearInterval(this.#checking);
    this.#hls?.destroy();
  }

  #open(): void {
    this.#isBroken = false;
    this.#stillSinceOpened = 0;
    // An older iPhone plays HLS itself. It keeps one token, and so starts afresh about once a minute.
    if (!Hls.isSupported()) return void (this.#video.src = this.#playlist());

    this.#hls?.destroy();
    const hls = (this.#hls = new Hls({
      // At each change of speed, WebKitGTK drops `muted`, and then pauses what may not have sound.
      maxLiveSyncPlaybackRate: isWebKit() ? 1 : 1.1,
      backBufferLength: 10,
      xhrSetup: (request, url) => request.open("GET", this.#withNewestToken(url)),
    }));
    hls.on(Hls.Events.ERROR, (_, error) => this.#onError(error));
    hls.attachMedia(this.#video);
    hls.loadSource(this.#playlist());
  }

  /** A playlist repeats, in each address, the token that it was fetched with. */
  #withNewestToken(address: string): string {
    const url = new URL(address);
    url.searchParams.set("token", new URL(this.#playlist()).searchParams.get("token") ?? "");
    return url.href;
  }

  #onError({ fatal, response }: ErrorData): void {
    // An encoder that comes back is given new playlists, so trying the old ones again is no use.
    if (fatal || (response?.code ?? 0) >= 400) this.#isBroken = true;
  }

  #check(): void {
    const { currentTime: position, autoplay: isWanted } = this.#video;
    const isStill = isWanted && (position === 0 || position === this.#last.position);
    const checksAgo = isStill ? this.#last.checksAgo + 1 : 0;
    this.#last = { position, checksAgo };
    this.#stillSinceOpened = isStill ? this.#stillSinceOpened + 1 : 0;
    this.#onWaiting(checksAgo >= WAITING_AFTER_CHECKS);
    if (this.#isBroken || this.#stillSinceOpened >= STUCK_AFTER_CHECKS) return this.#open();

    const newest = this.#hls?.liveSyncPosition ?? 0;
    if (isWanted && newest - position > TOO_LATE_SECONDS) this.#video.currentTime = newest;
  }
}
