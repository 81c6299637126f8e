import type { SubmissionResult } from "@conform-to/react";
import { useFetcher } from "@remix-run/react";
import { useRef, useState, type FormEvent, type ReactElement, type ReactNode } from "react";
import type { FirebaseConfig } from "#app/platform/google-popup.client.ts";
import { FormError } from "#app/ui/alert.tsx";
import { HiddenFields } from "#app/ui/button-form.tsx";
import { Button } from "#app/ui/button.tsx";

const CLOSED = "The pop-up was closed before you had signed in.";
const BLOCKED = "Your browser blocked the pop-up. Allow pop-ups for this site, or use your email.";
const CAUSES: Record<string, string> = {
  "auth/popup-closed-by-user": CLOSED,
  "auth/cancelled-popup-request": CLOSED,
  "auth/user-cancelled": CLOSED,
  "auth/unauthorized-domain": "This site's address is not authorised in its Firebase project.",
  "auth/account-exists-with-different-credential":
    "That email has an account here. Log in with its password.",
};

function causeOf(error: unknown): string {
  return (
    CAUSES[(error as { code?: string }).code ?? ""] ??
    "Google could not be reached. Try again, or use your email."
  );
}

function openBlankPopup(): Window | null {
  const [width, height] = [500, 600];
  const left = screenX + (outerWidth - width) / 2;
  const top = screenY + (outerHeight - height) / 2;
  return window.open("", "_blank", `width=${width},height=${height},left=${left},top=${top}`);
}

function GoogleMark(): ReactElement {
  return (
    <svg aria-hidden viewBox="0 0 24 24" fill="none" strokeWidth="4.4">
      <path stroke="#ea4335" d="M3.4 7.7a9.6 9.6 0 0 1 15.1-2.8" />
      <path stroke="#fbbc05" d="M3.4 16.3a9.6 9.6 0 0 1 0-8.6" />
      <path stroke="#34a853" d="M18.3 19.2a9.6 9.6 0 0 1-14.9-2.9" />
      <path stroke="#4285f4" d="M12 12.2h9.6a9.6 9.6 0 0 1-3.3 7" />
    </svg>
  );
}

interface Props {
  config: FirebaseConfig;
  action: string;
  fields: Record<string, string>;
  /** What an error starts with. */
  failure: string;
  children: ReactNode;
}

/** A button that opens Google's pop-up, and posts its refresh token with the fields. */
export function GoogleForm({ config, action, fields, failure, children }: Props): ReactElement {
  const fetcher = useFetcher<{ result: SubmissionResult }>();
  const newest = useRef<Window | null>();
  const [popupError, setPopupError] = useState<string>();

  async function signIn(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (newest.current?.closed === false) return newest.current.focus();

    // Nothing is loaded before the click, and Safari allows a pop-up only during it. On an
    // iPhone's home screen, Firebase follows a link instead, and would leave the window blank.
    const isOnHomeScreen = "standalone" in navigator && navigator.standalone === true;
    const popup = (newest.current = isOnHomeScreen ? undefined : openBlankPopup());
    if (popup === null) return setPopupError(`${failure}. ${BLOCKED}`);
    setPopupError(undefined);
    try {
      const { signInWithGoogle } = await import("#app/platform/google-popup.client.ts");
      const refreshToken = await signInWithGoogle(config, popup);
      fetcher.submit({ ...fields, refreshToken }, { method: "post", action });
    } catch (error) {
      if (popup === newest.current) setPopupError(`${failure}. ${causeOf(error)}`);
    } finally {
      popup?.close();
    }
  }

  const isPending = fetcher.state !== "idle";
  const error = popupError ?? Object.values(fetcher.data?.result.error ?? {})[0]?.[0];
  return (
    <form
      method="post"
      action={action}
      onSubmit={(event) => void signIn(event)}
      className="grid gap-5"
    >
      <HiddenFields values={fields} />
      <Button look="secondary" busy={isPending && "Signing in..."}>
        <GoogleMark /> {children}
      </Button>
      {!isPending && <FormError error={error} />}
    </form>
  );
}
