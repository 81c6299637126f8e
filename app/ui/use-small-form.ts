import type { SubmissionResult } from "@conform-to/react";
import {
  useActionData,
  useFetcher,
  useRevalidator,
  type FetcherWithComponents,
} from "@remix-run/react";
import { useEffect, useRef, useState } from "react";

type Reply = { result?: SubmissionResult };

interface Refused {
  /** Why the last submit was refused. */
  error: string | undefined;
  /** The field that is to blame, if one is. */
  errorField: string | undefined;
  /** What that submit held. */
  refused: Record<string, unknown> | undefined;
}

interface SmallForm extends Refused {
  fetcher: FetcherWithComponents<Reply>;
  /** How many submits have succeeded. It is the `key` of the form's `ClientId`. */
  successes: number;
}

function describe(result: SubmissionResult | undefined): Refused {
  const [field, errors] = Object.entries(result?.error ?? {})[0] ?? [];
  return {
    error: errors?.[0],
    errorField: field === "" ? undefined : field,
    refused: result?.initialValue ?? undefined,
  };
}

/** Without JavaScript, a refusal comes as the page's own action data. */
export function usePageRefusal(): Refused {
  return describe(useActionData<Reply>()?.result);
}

/**
 * For a form of which a page has many, or which a visitor's page shows. Only its action checks it,
 * so the page loads neither Conform nor zod. `names` are the hidden fields that tell it from others;
 * one that is undefined must be absent.
 */
export function useSmallForm(
  names: Record<string, string | undefined>,
  onSuccess?: () => void,
): SmallForm {
  const fetcher = useFetcher<Reply>() as FetcherWithComponents<Reply>;
  const { revalidate } = useRevalidator();
  const { state } = fetcher;

  // A redirect leaves in place the reply to an earlier submit.
  const [outdated, setOutdated] = useState<Reply>();
  if (state === "submitting" && fetcher.data !== outdated) setOutdated(fetcher.data);
  const data = fetcher.data === outdated ? undefined : fetcher.data;

  const [successes, setSuccesses] = useState(0);
  const lastState = useRef(state);
  useEffect(() => {
    // A success is a redirect, which leaves no result.
    if (state === "idle" && lastState.current !== "idle" && !data?.result) {
      // Remix drops the redirect if another began meanwhile, whose data may lack this change.
      if (lastState.current === "submitting") revalidate();
      setSuccesses((count) => count + 1);
      onSuccess?.();
    }
    lastState.current = state;
  }, [state, data, revalidate, onSuccess]);

  const ofThePage = usePageRefusal();
  const isOurs = Object.entries(names).every(
    ([name, value]) => ofThePage.refused?.[name] === value,
  );
  if (state !== "idle") return { fetcher, successes, ...describe(undefined) };
  return { fetcher, successes, ...(isOurs && !data ? ofThePage : describe(data?.result)) };
}
