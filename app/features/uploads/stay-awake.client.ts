/** Keeps the screen on, and has the browser ask before the tab closes, while `work` runs. */
export async function stayingAwake<Value>(work: () => Promise<Value>): Promise<Value> {
  const ended = new AbortController();
  const { signal } = ended;

  async function takeLock(): Promise<void> {
    if (document.hidden || !("wakeLock" in navigator)) return;
    // It is refused when the battery is low. The upload goes on regardless.
    // eslint-disable-next-line tscompat/tscompat -- Before iOS 18.4 it does nothing in an installed app.
    const lock = await navigator.wakeLock.request("screen").catch(() => undefined);
    if (signal.aborted) await lock?.release();
    else signal.addEventListener("abort", () => void lock?.release());
  }

  // The browser drops the lock whenever the tab is hidden.
  document.addEventListener("visibilitychange", () => void takeLock(), { signal });
  window.addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
  void takeLock();
  try {
    return await work();
  } finally {
    ended.abort();
  }
}
