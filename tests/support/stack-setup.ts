import { createStack, withoutSettings } from "./stack.ts";

/** `npm test` starts one stack for both runners. A runner that is called directly gets its own. */
export default async function provideStack(): Promise<(() => Promise<void>) | undefined> {
  if (process.env.TEST_STACK) return undefined;

  const stack = await createStack();
  process.env = { ...withoutSettings(process.env), ...(await stack.start()), TEST_STACK: "ready" };
  return () => stack[Symbol.asyncDispose]();
}
