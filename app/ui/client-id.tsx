import { useNavigation } from "@remix-run/react";
import { useId, useState, type ReactElement } from "react";
import { randomId } from "#app/lib/ids.ts";
import { usePageRefusal } from "./use-small-form.ts";

/**
 * The hidden field by which the server knows a form that is sent again. It changes after a success,
 * so that the same words can be sent anew on purpose. A form of `useSmallForm` gives it
 * `key={successes}` for that.
 */
export function ClientId(): ReactElement {
  const elementId = useId();
  const { error, refused } = usePageRefusal();
  const [id, setId] = useState(() => {
    // The form may have been sent with the server's id before the script came.
    if (!import.meta.env.SSR)
      return document.getElementById(elementId)?.getAttribute("value") ?? randomId();
    // After an outage, nobody knows whether the send went through.
    return typeof refused?.clientId === "string" ? refused.clientId : randomId();
  });

  const isSending = useNavigation().formData?.get("clientId") === id;
  const [wasSending, setWasSending] = useState(false);
  if (isSending !== wasSending) {
    setWasSending(isSending);
    if (wasSending && !error) setId(randomId());
  }

  return <input id={elementId} type="hidden" name="clientId" value={id} />;
}
