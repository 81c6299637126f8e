// Features that a supported browser lacks, and that do no harm. Each is a path in MDN's data.

/** What happens without it. An entry covers its values too. */
const IN_STYLES = {
  "css.at-rules.font-face.size-adjust": "Text may wrap anew when the font arrives",
  "css.at-rules.starting-style": "A panel appears without sliding",
  "css.properties.cursor": "A touch screen has no cursor",
  "css.properties.field-sizing": "app/ui/growing-boxes.ts does its work",
  "css.properties.font-family": "The next font in the list is used",
  "css.properties.overflow-anchor": "There is no scroll anchoring to turn off",
  "css.properties.resize": "A text box has no handle",
  "css.properties.scrollbar-width": "The usual scroll bar shows",
  "css.properties.text-decoration.dotted": "Tailwind gives the prefixed form too",
  "css.properties.text-wrap": "Lines wrap as usual",
  "css.selectors.open": "Tailwind's `open:` lists it in :is(), beside [open]",
  "css.selectors.popover-open": "Tailwind's `open:` lists it in :is(), beside [open]",
};

/** Each of these packages and files tests for the feature before it uses it. */
const IN_SCRIPTS = {
  "@firebase/util": ["javascript.builtins.Error.captureStackTrace"],
  "@remix-run/react": ["api.Navigator.connection"],
  "app/features/sharing/components/share-button.tsx": ["api.Navigator.share"],
  "js-base64": ["javascript.builtins.Uint8Array.fromBase64"],
  "media-chrome": ["api.Element.checkVisibility", "api.Element.setHTMLUnsafe"],
  "react-router-dom": ["api.Element.startViewTransition"],
  scheduler: ["api.Navigator.scheduling"],
  zod: ["api.URL.canParse_static", "javascript.builtins.Error.captureStackTrace"],
};

const TOLERATED = new Map(Object.entries({ ...IN_SCRIPTS, CSS: Object.keys(IN_STYLES) }));

export function isTolerated(user: string, feature: string): boolean {
  return (TOLERATED.get(user) ?? []).some((entry) => `${feature}.`.startsWith(`${entry}.`));
}
