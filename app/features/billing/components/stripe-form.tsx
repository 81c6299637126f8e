import { Form } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import { Toast } from "#app/ui/toast.tsx";
import { usePageRefusal } from "#app/ui/use-small-form.ts";

interface Props {
  intent: string;
  className?: string;
  /** The page shows any refusal itself. */
  isQuiet?: boolean;
  children: ReactNode;
}

/** A form that leads to one of Stripe's pages. It is a plain post, so Back finds no button stuck as busy. */
export function StripeForm({ intent, className, isQuiet, children }: Props): ReactElement {
  const { error, refused } = usePageRefusal();
  return (
    <Form method="post" reloadDocument className={className}>
      <input type="hidden" name="intent" value={intent} />
      {children}
      {!isQuiet && error && refused?.intent === intent && <Toast isError message={error} />}
    </Form>
  );
}
