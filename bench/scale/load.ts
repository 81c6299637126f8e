// Whatever is compared takes turns, so that a change in the machine's speed falls on all alike.
import { nowInSeconds, percentile, secondsFor } from "#bench/timing.ts";
import type { Call } from "./caller.ts";

const CLIENTS = 8;
const BURSTS = 8;
const BURST_SECONDS = 0.35;
const TIMED_CALLS = 150;
const WARM_UP_CALLS = 3 * CLIENTS;

export interface Speed {
  perSecond: number;
  /** In seconds. */
  p50: number;
  p95: number;
}

/** Each client calls again as soon as it is answered. Gives how many calls they made. */
async function crowd(call: Call, goesOn: (calls: number) => boolean): Promise<number> {
  let calls = 0;
  async function client() {
    while (goesOn(calls)) {
      calls++;
      await call();
    }
  }
  await Promise.all(Array.from({ length: CLIENTS }, client));
  return calls;
}

export async function warmUp(call: Call, times = WARM_UP_CALLS): Promise<void> {
  await crowd(call, (calls) => calls < times);
}

/** Times come from one call at a time, so that they hold no queueing, and rates from a crowd. */
export async function race<Name extends string>(
  calls: Record<Name, Call>,
  signal: AbortSignal,
): Promise<Record<Name, Speed>> {
  const runners = Object.entries<Call>(calls).map(([name, call]) => {
    return { name, call, times: [] as number[], answered: 0, seconds: 0 };
  });
  for (const { call } of runners) await warmUp(call);

  for (let turn = 0; turn < TIMED_CALLS; turn++) {
    signal.throwIfAborted();
    // What follows another's call meets the end of its work, so the order changes.
    for (const { call, times } of turn % 2 ? runners.toReversed() : runners) {
      times.push(await secondsFor(call));
    }
  }

  for (let burst = 0; burst < BURSTS; burst++) {
    for (const runner of runners) {
      const start = nowInSeconds();
      runner.answered += await crowd(runner.call, () => nowInSeconds() < start + BURST_SECONDS);
      runner.seconds += nowInSeconds() - start;
    }
  }

  const speeds = runners.map(({ name, times, answered, seconds }) => [
    name,
    { perSecond: answered / seconds, p50: percentile(times, 50), p95: percentile(times, 95) },
  ]);
  return Object.fromEntries(speeds) as Record<Name, Speed>;
}
