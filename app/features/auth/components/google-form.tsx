import type { SubmissionResult } from "@conform-to/react";
import { useFetcher } from "@remix-run/react";
import {
  useEffect,
  useRef,
  useState,
  type FormEvent,
  type ReactElement,
  type ReactNode,
} from "react";
import type { FirebaseConfig } from "#app/platform/google-popup.client.ts";
import { FormError } from "#app/ui/alert.tsx";
import { HiddenFields } from "#app/ui/button-form.tsx";
import { Button } from "#app/ui/button.tsx";

const CLOSED = "The pop-up was closed before you had signed in.";
const CAUSES: Record<string, string> = {
  "auth/popup-blocked":
    "Your browser blocked the pop-up. Allow pop-ups for this site, or use your email.",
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

async function loadPopup(config: FirebaseConfig): Promise<() => Promise<string>> {
  return (await import("#app/platform/google-popup.client.ts")).prepareGooglePopup(config);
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
  const popup = useRef<ReturnType<typeof loadPopup>>();
  const [popupError, setPopupError] = useState<string>();

  useEffect(() => {
    popup.current ??= loadPopup(config);
    // The click reports it.
    popup.current.catch(() => undefined);
  }, [config]);

  async function signIn(event: FormEvent): Promise<void> {
    event.preventDefault();
    setPopupError(undefined);
    try {
      const open = await (popup.current ?? loadPopup(config));
      fetcher.submit({ ...fields, refreshToken: await open() }, { method: "post", action });
    } catch (error) {
      setPopupError(`${failure}. ${causeOf(error)}`);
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
