import { ok, type Result } from "./result.ts";

/** One of the things that a post does. It gives the words that tell of it, which may be none. */
export type Step = () => Promise<Result<string>>;

export function saying(words: string, work: () => Promise<Result<unknown>>): Step {
  return async () => {
    const result = await work();
    return result.ok ? ok(words) : result;
  };
}

/** Takes the steps in turn, up to the first refusal, and joins their words. */
export async function takeSteps(
  steps: (Step | false | null | undefined)[],
): Promise<Result<string>> {
  const told: string[] = [];
  for (const step of steps) {
    if (!step) continue;
    const result = await step();
    if (!result.ok) return result;
    if (result.value) told.push(result.value);
  }
  return ok(told.join(". "));
}
