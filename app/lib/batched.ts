import { sleep } from "./wait.ts";

interface Limits {
  /** How many questions one call may carry. */
  size: number;
  /** How long they may wait for the call before. */
  waitMs: number;
}

/**
 * Questions that come while a call is under way share the next call. A lone one leaves at once,
 * and each is answered by a call that began after it was asked.
 */
export function batched<Question, Answer>(
  askAll: (questions: Question[]) => Promise<Answer[]>,
  { size, waitMs }: Limits,
): (question: Question) => Promise<Answer> {
  let lastCall: Promise<unknown> = Promise.resolve();
  let open: { questions: Question[]; answers: Promise<Answer[]> } | undefined;

  async function askSoon(questions: Question[]): Promise<Answer[]> {
    await Promise.race([lastCall, sleep(waitMs)]);
    if (open?.questions === questions) open = undefined;
    const call = askAll(questions);
    lastCall = call.catch(() => undefined);
    return call;
  }

  return async (question) => {
    if (!open || open.questions.length === size) {
      const questions: Question[] = [];
      open = { questions, answers: askSoon(questions) };
    }
    const place = open.questions.push(question) - 1;
    return (await open.answers)[place] as Answer;
  };
}
