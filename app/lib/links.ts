import { find } from "linkifyjs";

/** A run of text. At most one of the other fields says where it leads. */
export interface Piece {
  text: string;
  /** A web address. */
  href?: string;
  /** A page of this site. */
  path?: string;
  /** A moment of the video that the text is about. */
  seconds?: number;
}

const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
/** A letter of a script in which no space need part an address from the sentence around it. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]`;

/** What follows `://` is a host's name, whatever it is written in. */
const FIRST_LABEL = /(?<=:\/\/)(?:[\p{L}\p{N}\p{Extended_Pictographic}-]|\uFE0F)+(?=\.\p{L})/gu;

/** Marks inside a word, as in col·lecció, ハリー・ポッター and Persian's half-space. */
const INNER_MARK =
  String.raw`(?<=${LETTER})(?:[·’‐–×־׳״་]|\u200C|\u200D)(?=${LETTER})|` +
  String.raw`(?<=${UNSPACED}|[A-Z])[・゠＝☆](?=${UNSPACED}|[A-Z])`;

/** Emoji, what encloses an address, and all other punctuation, symbols and spaces beyond ASCII. */
const OUTER_MARK = new RegExp(
  String.raw`[#*\d]?\uFE0F?\u20E3|\uFE0F|["<>]|` +
    String.raw`(?![ -~]|${INNER_MARK})[\p{P}\p{S}\p{Z}\p{Cf}\p{Extended_Pictographic}]`,
  "gu",
);

/** A path, or else the character at which a host's name meets the words around it. */
const PATH_OR_EDGE = new RegExp(
  String.raw`(?<=${LETTER})(?:([/?#]\S+)|[,;!'()[\]])|${INNER_MARK}|` +
    String.raw`(?<=\.[a-z]{2,24}|:\d{2,5})${UNSPACED}|${UNSPACED}(?=[A-Za-z\d])`,
  "gu",
);

const blank = (text: string): string => " ".repeat(text.length);

/** A bracket that the path did not open belongs to the sentence. */
function maskPath(path: string): string {
  let depth = 0;
  return path.replace(new RegExp(String.raw`[()[\]]|${INNER_MARK}`, "gu"), (mark) => {
    if ("([".includes(mark)) depth++;
    else if (!")]".includes(mark)) return "x";
    else if (depth === 0) return " ";
    else depth--;
    return mark;
  });
}

/**
 * linkifyjs knows little but ASCII's punctuation, and takes the rest for part of an address. So it is
 * shown a copy of the same length, with spaces for what ends an address and letters for what does not.
 */
function mask(text: string): string {
  return text
    .replace(FIRST_LABEL, (label) => "x".repeat(label.length))
    .replace(OUTER_MARK, blank)
    .replace(PATH_OR_EDGE, (edge, path?: string) => (path ? maskPath(path) : blank(edge)));
}

/** The text, cut at its links. Only web addresses count. */
export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { start, end, href, value } of find(mask(text), "url", { defaultProtocol: "https" })) {
    if (!/^https?:\/\//i.test(href)) continue;
    const written = text.slice(start, end);
    const addedScheme = href.slice(0, -value.length);
    pieces.push({ text: text.slice(at, start) }, { text: written, href: addedScheme + written });
    at = end;
  }
  return [...pieces, { text: text.slice(at) }].filter((piece) => piece.text);
}
