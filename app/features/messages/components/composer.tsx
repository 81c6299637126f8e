import { getFormProps, getTextareaProps } from "@conform-to/react";
import { Form } from "@remix-run/react";
import { SendHorizontal } from "lucide-react";
import { useEffect, useRef, type FormEvent, type KeyboardEvent, type ReactElement } from "react";
import { chatPath } from "#app/features/messages/chat.ts";
import { messageSchema } from "#app/features/messages/schema.ts";
import { readStored, writeStored } from "#app/platform/local-storage.client.ts";
import { FieldError } from "#app/ui/fields.tsx";
import { fitToText } from "#app/ui/growing-boxes.ts";
import { Toast } from "#app/ui/toast.tsx";
import { useZodForm } from "#app/ui/use-zod-form.ts";

/** Safari ends a composition before the key's event, and marks that event with this code instead. */
const COMPOSING_KEY_CODE = 229;

/** Sending nothing does nothing. */
const blankIsNoError = messageSchema.partial();

function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const isComposing = event.nativeEvent.isComposing || event.keyCode === COMPOSING_KEY_CODE;
  if (event.key !== "Enter" || event.shiftKey || isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

function setText(box: HTMLTextAreaElement, text: string): void {
  box.value = text;
  fitToText(box);
}

interface Props {
  chatId: string;
  viewerId: string;
  /** For the plain form, so that posting it twice sends once. */
  clientId: string;
  onKeystroke: () => void;
  onSend: (messageText: string) => void;
}

export function Composer({ chatId, viewerId, clientId, onKeystroke, onSend }: Props): ReactElement {
  const { form, fields, error } = useZodForm(blankIsNoError);
  const box = useRef<HTMLTextAreaElement>(null);
  const draftKey = `marquee:draft:${viewerId}:${chatId}`;

  useEffect(() => {
    const input = box.current;
    if (!input) return;
    if (!input.value) setText(input, readStored<string>(draftKey) ?? "");
    // On a phone, the keyboard would cover what the viewer came to read.
    if (matchMedia("(pointer: fine)").matches) input.focus();

    const followOtherTab = ({ key }: StorageEvent): void => {
      if (key === draftKey) setText(input, readStored<string>(draftKey) ?? "");
    };
    window.addEventListener("storage", followOtherTab);
    return () => window.removeEventListener("storage", followOtherTab);
  }, [draftKey]);

  function submit(event: FormEvent<HTMLFormElement>): void {
    const messageText = box.current?.value ?? "";
    const { data } = messageSchema.safeParse({ messageText });
    // Conform shows an error, and clears it again by a submit of its own, which has a submitter.
    const isCheck =
      (event.nativeEvent as SubmitEvent).submitter?.getAttribute("name") === "__intent__";
    if (isCheck || (!data && messageText.trim())) return form.onSubmit(event);

    event.preventDefault();
    if (!data || !box.current) return;
    onSend(data.messageText);
    writeStored(draftKey, null);
    setText(box.current, "");
    box.current.focus();
  }

  return (
    <Form
      method="post"
      action={chatPath(chatId)}
      {...getFormProps(form)}
      onSubmit={submit}
      className="border-t p-3 pb-[max(0.75rem,env(safe-area-inset-bottom))]"
    >
      <input type="hidden" name="clientId" value={clientId} />
      <div className="flex items-end gap-2">
        <textarea
          ref={box}
          {...getTextareaProps(fields.messageText)}
          aria-label="Message"
          placeholder="Type a message..."
          dir="auto"
          rows={1}
          enterKeyHint="send"
          required
          onKeyDown={sendOnEnter}
          onInput={({ currentTarget }) => {
            writeStored(draftKey, currentTarget.value || null);
            onKeystroke();
          }}
          className="input field-sizing-content max-h-40 min-w-0 resize-none rounded-3xl! bg-surface! px-4!"
        />
        <button
          aria-label="Send"
          className="grid size-11.5 shrink-0 place-items-center rounded-full bg-accent text-on-accent hover:brightness-105"
        >
          <SendHorizontal className="size-5" />
        </button>
      </div>
      <FieldError field={fields.messageText} />
      {error && <Toast isError message={`Failed to send message. ${error}`} />}
    </Form>
  );
}
