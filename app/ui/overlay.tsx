import { clsx } from "clsx";
import { X } from "lucide-react";
import { useEffect, useRef, type ReactElement, type ReactNode } from "react";
import { iconButtonClass } from "./button.tsx";
import { useHydrated } from "./use-hydrated.ts";

const SHAPES = {
  // Not `h-fit` between two insets, which WebKit stretches to the window's height.
  box: "top-1/2 left-1/2 max-h-[calc(100dvh-2rem)] w-[min(32rem,100vw-2rem)] -translate-1/2 rounded-2xl border bg-surface shadow-2xl",
  drawer:
    "top-0 right-0 left-auto h-dvh max-h-none w-72 border-l bg-page motion-safe:transition-transform starting:translate-x-full",
};

interface Props {
  title: string;
  shape: keyof typeof SHAPES;
  /** What is pressed to open it. */
  opener: { content: ReactNode; className: string; label?: string };
  className?: string;
  onOpen?: () => void;
  children: ReactNode;
}

/**
 * A panel over the page. It is a <details>, which opens without JavaScript in every browser: iOS 16
 * has no popover. A script then makes it a modal dialog, which holds the focus and heeds Escape.
 */
export function Overlay(props: Props): ReactElement {
  const { title, shape, opener, className, onOpen, children } = props;
  const details = useRef<HTMLDetailsElement>(null);
  const dialog = useRef<HTMLDialogElement>(null);
  const wasPressedOutside = useRef(false);
  const isHydrated = useHydrated();

  function showAsModal(): void {
    if (details.current?.open && !dialog.current?.open) dialog.current?.showModal();
  }
  // It may have been opened before the script came.
  useEffect(showAsModal, [isHydrated]);

  return (
    <details ref={details} onToggle={showAsModal} className={clsx("group/overlay", className)}>
      {/* While it is open, its ::before covers the page, so that a press there closes it. */}
      <summary
        role="button"
        aria-haspopup="dialog"
        aria-label={opener.label}
        onClick={onOpen}
        className={clsx(
          opener.className,
          "before:fixed before:inset-0 before:z-50 before:hidden before:cursor-default before:bg-black/60 group-open/overlay:before:block [&::-webkit-details-marker]:hidden",
        )}
      >
        {opener.content}
      </summary>
      <dialog
        ref={dialog}
        aria-label={title}
        onClose={() => details.current?.removeAttribute("open")}
        // A selection that is dragged out of the panel ends in a click on the backdrop too.
        onPointerDown={({ target }) => (wasPressedOutside.current = target === dialog.current)}
        onClick={() => wasPressedOutside.current && dialog.current?.close()}
        className={clsx(
          SHAPES[shape],
          "fixed bottom-auto z-50 max-w-none flex-col whitespace-normal text-ink group-open/overlay:flex backdrop:bg-transparent",
          !isHydrated && "pointer-events-none",
        )}
      >
        {/* Without a script, a press on this row falls through to the summary. */}
        <div className="flex items-center justify-between py-2.5 pr-2.5 pl-5">
          <h2 className="text-lg font-semibold tracking-tight">{title}</h2>
          {isHydrated ? (
            <button
              aria-label="Close"
              onClick={() => dialog.current?.close()}
              className={iconButtonClass}
            >
              <X />
            </button>
          ) : (
            <span className={iconButtonClass}>
              <X />
            </span>
          )}
        </div>
        <div className="pointer-events-auto grid grow grid-cols-1 content-start gap-4 overflow-y-auto px-5 pt-1 pb-5">
          {children}
        </div>
      </dialog>
    </details>
  );
}
