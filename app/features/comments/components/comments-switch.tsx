import type { ReactElement } from "react";
import { Toggle } from "#app/ui/button-form.tsx";

/** For the video's creator. It posts to the page's action, which must call `commentAction`. */
export function CommentsSwitch(props: { isOn: boolean; as?: typeof Toggle }): ReactElement {
  const { isOn, as: Control = Toggle } = props;
  return (
    <Control
      fields={{ intent: "comment-allow" }}
      anchor="comments"
      isOn={isOn}
      button={(shown) => ({
        role: "switch",
        "aria-checked": shown,
        className:
          "group flex min-h-11 shrink-0 items-center gap-2.5 rounded-full text-sm font-medium",
        children: (
          <>
            Allow comments
            <span className="w-10 rounded-full bg-muted p-0.5 group-aria-checked:bg-link">
              <span className="block size-5 rounded-full bg-page group-aria-checked:translate-x-4 motion-safe:transition" />
            </span>
          </>
        ),
      })}
    />
  );
}
