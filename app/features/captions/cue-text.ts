const LINE_BREAK = /<br ?\/?>|\[br\]/gi;
// ASS's hard break and hard space, which converters leave in SRT too. A Windows path is neither.
const ASS_ESCAPE = /(?<!\b[A-Z]:\S{0,60})\\([Nh])/g;
const ASS_OVERRIDE = /\{\\[^{}]*\}/g;
const KEPT_TAG = /<(\/?)(b|i|u|em|strong)(?:\.[\w.-]+| \w+=[^<>]*)?>|</gi;
const DROPPED_TAG =
  /<\/?(?:font|span|c|v|lang|ruby|rt)(?:[ .][^<>]*)?>|<\/?(?:s|strike|del|sub|sup)>|<[\d:.]{9,13}>/gi;
const SYNONYMS: Record<string, string> = { em: "i", strong: "b" };

/** `{\an8\i1}` becomes `<i>`. */
function tagsOf(override: string): string {
  const switches = [...override.matchAll(/\\([biu])([01])(?!\d)/g)];
  return switches.map(([, tag, isOn]) => (isOn === "1" ? `<${tag}>` : `</${tag}>`)).join("");
}

function keptTag(_: string, slash?: string, name?: string): string {
  const tag = name?.toLowerCase();
  return tag ? `<${slash}${SYNONYMS[tag] ?? tag}>` : "&lt;";
}

/** Keeps bold, italic and underline, drops other markup, and has all else shown as it is typed. */
export function toCueText(words: string): string {
  return words
    .replace(ASS_OVERRIDE, tagsOf)
    .replace(ASS_ESCAPE, (_, letter) => (letter === "N" ? "\n" : "\u00a0"))
    .replace(LINE_BREAK, "\n")
    .replace(DROPPED_TAG, "")
    .replace(/&(?!#?\w+;)/g, "&amp;")
    .replace(KEPT_TAG, keptTag)
    .replaceAll("-->", "--&gt;")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");
}
