import type { HTMLAttributes } from "react";

/** React 18 hands a custom element its props as attributes, unchanged: `class`, not `className`. */
type CustomElement = HTMLAttributes<HTMLElement> & {
  class?: string;
  defaultduration?: number;
} & Partial<Record<"noautohide" | "nomutedpref" | "showduration" | "notoggle" | "notooltip", "">>;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      [name: `media-${string}`]: CustomElement;
    }
  }
}
