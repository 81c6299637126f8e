import { useNavigation } from "@remix-run/react";
import type { ReactNode } from "react";
import { useIsSignedOut } from "./signed-out.tsx";

/** For a session that ends under an open page. The login opens beside it, so that nothing is lost. */
export function SignedOutNotice(): ReactNode {
  const isSignedOut = useIsSignedOut();
  // A form that changes the password ends this session a moment before it starts the next.
  const { state } = useNavigation();

  if (!isSignedOut || state !== "idle") return null;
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
