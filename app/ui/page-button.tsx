import { Form, useNavigation } from "@remix-run/react";
import type { ComponentProps, ReactElement } from "react";
import { HiddenFields } from "./button-form.tsx";
import { Button } from "./button.tsx";

interface Props extends ComponentProps<typeof Button> {
  fields: Record<string, string>;
}

/** Posts to its page, one at a time. The page shows a refusal, since the button may be gone by then. */
export function PageButton({ fields, ...button }: Props): ReactElement {
  const { formData } = useNavigation();
  const isOurs = Object.entries(fields).every(([name, value]) => formData?.get(name) === value);
  return (
    <Form method="post" replace preventScrollReset className="contents">
      <HiddenFields values={fields} />
      <Button disabled={Boolean(formData)} busy={isOurs && "Saving..."} {...button} />
    </Form>
  );
}
