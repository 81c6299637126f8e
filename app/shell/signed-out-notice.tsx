import { useEffect, useState, type ReactNode } from "react";
import { SESSION, onBroadcast } from "#app/platform/broadcasts.ts";

/** For a session that ends under an open page. The login opens beside it, so that nothing is lost. */
export function SignedOutNotice(): ReactNode {
  const [isSignedOut, setIsSignedOut] = useState(false);
  useEffect(
    () => onBroadcast((event, isSignedIn) => event === SESSION && setIsSignedOut(!isSignedIn)),
    [],
  );

  if (!isSignedOut) return null;
  return (
    <p
      role="alert"
      className="fixed inset-x-4 top-18 z-50 mx-auto w-fit rounded-2xl border bg-surface px-4 py-3 text-sm shadow-2xl"
    >
      You have been signed out.{" "}
      <a href="/login" target="_blank" className="link underline">
        Log in in a new tab
      </a>{" "}
      and come back: this page keeps what you typed.
    </p>
  );
}
