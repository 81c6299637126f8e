import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { batched } from "#app/lib/batched.ts";

let calls, ask;

beforeEach(() => {
  vi.useFakeTimers();
  calls = [];
  ask = batched(
    (questions) => {
      const { promise, resolve, reject } = Promise.withResolvers();
      const answer = () => resolve(questions.map((question) => question.toUpperCase()));
      calls.push({ questions: questions.join(""), answer, fail: reject });
      return promise;
    },
    { size: 3, waitMs: 10 },
  );
});

afterEach(() => vi.useRealTimers());

async function asked(afterMs = 0) {
  await vi.advanceTimersByTimeAsync(afterMs);
  return calls.map(({ questions }) => questions);
}

test("a lone question leaves at once, and those that come meanwhile share the next call", async () => {
  const first = ask("a");
  expect(await asked()).toEqual(["a"]);

  const others = [..."abcd"].map(ask);
  expect(await asked()).toEqual(["a"]);
  calls[0].answer();
  expect(await asked()).toEqual(["a", "abc", "d"]);

  for (const call of calls) call.answer();
  expect(await Promise.all([first, ...others])).toEqual([..."AABCD"]);
});

test("nobody waits long for a call that hangs", async () => {
  ask("a");
  await asked();
  ask("b");

  expect([await asked(9), await asked(1)]).toEqual([["a"], ["a", "b"]]);
});

test("a failure reaches those who shared the call, and no others", async () => {
  const failed = Promise.allSettled([ask("a"), ask("b")]);
  await asked();
  const later = ask("c");

  calls[0].fail("Down");
  await asked();
  calls[1].answer();

  expect((await failed).map(({ reason }) => reason)).toEqual(["Down", "Down"]);
  expect(await later).toBe("C");
});
