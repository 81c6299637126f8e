import type { SubmissionResult } from "@conform-to/react";
import { useActionData, useNavigation } from "@remix-run/react";
import { useState } from "react";

/** The last post from this page that has ended without a refusal. */
export function useAccepted(): FormData | undefined {
  const { state, formData } = useNavigation();
  const isRefused = useActionData<{ result?: SubmissionResult }>()?.result?.status === "error";
  const [sending, setSending] = useState<FormData>();
  const [accepted, setAccepted] = useState<FormData>();

  if (formData !== sending) {
    setSending(formData);
    if (sending && state === "idle" && !isRefused) setAccepted(sending);
  }
  return accepted;
}

/** How many accepted posts had that field filled in. As a `key`, it empties a field that is used up. */
export function useTimesUsed(field: string, { onlyBySaving = false } = {}): number {
  const accepted = useAccepted();
  const [counted, setCounted] = useState(accepted);
  const [times, setTimes] = useState(0);

  if (accepted !== counted) {
    setCounted(accepted);
    const value = onlyBySaving && accepted?.has("side") ? null : accepted?.get(field);
    if (typeof value === "string" ? value : value?.name) setTimes(times + 1);
  }
  return times;
}
