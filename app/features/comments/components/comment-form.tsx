import {
  useId,
  useRef,
  useSyncExternalStore,
  type FocusEvent,
  type ReactElement,
  type ReactNode,
} from "react";
import { COMMENT_PARTS } from "#app/features/comments/comment.ts";
import { HiddenFields, useActionAt } from "#app/ui/button-form.tsx";
import { Button } from "#app/ui/button.tsx";
import { ClientId } from "#app/ui/client-id.tsx";
import { EditGuard } from "#app/ui/edit-guard.tsx";
import { fieldErrorProps } from "#app/ui/refusal.ts";
import { Toast } from "#app/ui/toast.tsx";
import { useSmallForm } from "#app/ui/use-small-form.ts";

const WORDS = {
  post: { label: "Comment", hint: "Add a comment...", submit: "Post Comment", busy: "Posting..." },
  reply: { label: "Your reply", hint: "Add a reply...", submit: "Post Reply", busy: "Posting..." },
  edit: { label: "Your comment", hint: "", submit: "Save", busy: "Saving..." },
};

const NO_INTENT = { intent: undefined };

function onAnyInput(listener: () => void): () => void {
  document.addEventListener("input", listener);
  return () => document.removeEventListener("input", listener);
}

function moveCaretToEnd({ target }: FocusEvent<HTMLTextAreaElement>): void {
  if (target.value === target.defaultValue) target.selectionStart = target.value.length;
}

interface Props {
  kind: keyof typeof WORDS;
  /** The hidden fields of a reply or an edit. */
  fields?: { intent: string; commentId: string };
  anchor: string;
  defaultValue?: string;
  onSuccess?: () => void;
  /** The way out, for a form that was opened. */
  cancel?: ReactNode;
}

export function CommentForm(props: Props): ReactElement {
  const { kind, fields, anchor, defaultValue = "", onSuccess, cancel } = props;
  const words = WORDS[kind];
  const errorId = `${useId()}-comment-error`;
  const box = useRef<HTMLTextAreaElement>(null);
  const { fetcher, error, errorField, refused, successes } = useSmallForm(
    fields ?? NO_INTENT,
    () => {
      if (box.current) box.current.value = "";
      box.current?.dispatchEvent(new Event("input", { bubbles: true }));
      onSuccess?.();
    },
  );
  // Read from the box itself, which may have been typed in before the script came.
  const isBlank = useSyncExternalStore(
    onAnyInput,
    () => !(box.current?.value ?? defaultValue).trim(),
    () => false,
  );
  const isBusy = fetcher.state !== "idle";

  return (
    <fetcher.Form
      method="post"
      action={useActionAt(anchor)}
      preventScrollReset
      className="min-w-0 flex-1 [&>div+textarea]:mt-3"
    >
      {fields && <HiddenFields values={fields} />}
      {kind === "edit" && (
        <EditGuard
          parts={COMMENT_PARTS}
          saved={{ comment: defaultValue }}
          returned={refused ?? null}
        />
      )}
      <textarea
        ref={box}
        name="comment"
        defaultValue={typeof refused?.comment === "string" ? refused.comment : defaultValue}
        aria-label={words.label}
        aria-invalid={errorField ? true : undefined}
        aria-describedby={errorField && errorId}
        placeholder={words.hint}
        autoFocus={Boolean(cancel)}
        onFocus={moveCaretToEnd}
        readOnly={isBusy}
        dir="auto"
        rows={2}
        required
        className="input field-sizing-content max-h-64 min-h-18"
      />
      {errorField ? (
        <p id={errorId} {...fieldErrorProps}>
          {error}
        </p>
      ) : (
        error && <Toast isError message={error} />
      )}
      <div className="mt-3 flex flex-wrap justify-end gap-2">
        {cancel}
        <Button busy={isBusy && words.busy} disabled={isBlank}>
          {words.submit}
        </Button>
      </div>
      <ClientId key={successes} />
    </fetcher.Form>
  );
}
