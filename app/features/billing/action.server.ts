// The actions of forms that call Stripe. They are limited, since Stripe limits the whole site.
import { redirect, type ActionFunctionArgs } from "@remix-run/node";
import type { z } from "zod";
import type { Result } from "#app/lib/result.ts";
import { submitForm } from "#app/platform/forms.server.ts";
import { countAttempt } from "#app/platform/rate-limits.server.ts";
import { requirePayments } from "#app/platform/stripe.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";

type Reply = ReturnType<typeof submitForm>;
type Step<Input> = (input: Input) => Promise<Result<string>>;

function limited<Input>({ context }: ActionFunctionArgs, step: Step<Input>): Step<Input> {
  requirePayments();
  return async (input) => {
    const allowed = await countAttempt("billing", context.clientAddress);
    return allowed.ok ? step(input) : allowed;
  };
}

/** The step gives the address of a page at Stripe. */
export function goToStripe<Schema extends z.ZodType>(
  args: ActionFunctionArgs,
  form: FormData,
  schema: Schema,
  step: Step<z.output<Schema>>,
): Reply {
  return submitForm<Schema, string>(form, schema, {
    perform: limited(args, step),
    respond: (url) => redirect(url, 303),
  });
}

/** The step gives what to say, back on the same page unless `to` names another. */
export function tellStripe<Schema extends z.ZodType>(
  args: ActionFunctionArgs,
  form: FormData,
  schema: Schema,
  step: Step<z.output<Schema>>,
  to = new URL(args.request.url).pathname,
): Reply {
  return submitForm<Schema, string>(form, schema, {
    once: args.request,
    perform: limited(args, step),
    respond: (toast) => redirectWithToast(to, toast),
  });
}
