import { profilePath } from "#app/features/profiles/paths.ts";
import { piecesOf, type Piece } from "#app/lib/links.ts";
import { WRITTEN_TIME, secondsIn } from "#app/lib/written-times.ts";
import { topicPath } from "./video.ts";

const MAX_HASHTAG = 50;
/** The marks that are left out turn the character before them into an emoji. */
const LETTER = String.raw`(?:(?![\u20D0-\u20FF\uFE00-\uFE0F])[\p{Alphabetic}\p{M}\p{Nd}_])`;
/** Between two letters, a half-space, a middle dot or the like is part of the word. */
const JOINER = String.raw`(?:[\u200C-\u200D]+|[\u00B7\u05BE\u05F3\u05F4\u0F0B\u2027\u30A0\u30FB\uFF65])`;

// The database finds topics and mentioned people by the same two rules.
const HASHTAG = String.raw`(?<!${LETTER}|[&/])[#＃]${LETTER}+(?:${JOINER}${LETTER}+)*`;
const MENTION = /(?<![\w@/])@\w{3,30}(?![\w@]|\.\w)/u;
const ANY = new RegExp(`(${HASHTAG}|${MENTION.source}|${WRITTEN_TIME.source})`, "u");

function toHashtag(text: string): Piece {
  const name = text.slice(1);
  if (!/\p{Alphabetic}/u.test(name) || Array.from(name).length > MAX_HASHTAG) return { text };
  // Postgres may lower these two otherwise than JavaScript does, so they are left to it.
  return { text, path: topicPath(name.replace(/[^İΣ]+/gu, (run) => run.toLowerCase())) };
}

function toPiece(text: string, mentioned: string[]): Piece {
  if (/^[#＃]/u.test(text)) return toHashtag(text);
  if (!text.startsWith("@")) return { text, seconds: secondsIn(text) };
  const username = text.slice(1).toLowerCase();
  return mentioned.includes(username) ? { text, path: profilePath({ username }) } : { text };
}

/** Whether the database need be asked whom these texts mention. */
export const hasMention = (...texts: string[]): boolean => texts.some((text) => MENTION.test(text));

/**
 * Cuts text at its links, @mentions, #hashtags and times, for `RichText` to draw.
 * `mentioned` is the usernames that lead somewhere, as `private.linked_mentions` gives them.
 */
export function toRichText(text: string, mentioned: string[] = []): Piece[] {
  return piecesOf(text)
    .flatMap((piece) =>
      piece.href
        ? piece
        : piece.text
            .split(ANY)
            .map((part, index) => (index % 2 ? toPiece(part, mentioned) : { text: part })),
    )
    .filter((piece) => piece.text);
}
