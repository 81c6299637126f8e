import { isUtf8 } from "node:buffer";
import { decode } from "iconv-lite";
import { chardet } from "jschardet";
import { languageName } from "#app/lib/languages.ts";
import { ok, refuse, type Refusal, type Result } from "#app/lib/result.ts";
import { ENCODINGS } from "./encodings.ts";
import { LEGACY_ENCODINGS } from "./languages.ts";

const UNICODE = ["utf-8", "utf-16-le", "utf-16-be"];
const ON_OFFER = ENCODINGS.map(({ label }) => label);
const UNREADABLE = "\ufffd";

interface Hints {
  language: string;
  /** The creator's own choice, which is taken at its word. */
  encoding?: string;
}

const askForEncoding = (message: string): Refusal => refuse(415, message, "encoding");

/** A word with an accent, or three letters of another script: a shorter run can be UTF-8 by chance. */
const TELLING_WORD = /[A-Za-z]\P{ASCII}|\P{ASCII}[A-Za-z]|\P{ASCII}{3}/u;
const MOST_BROKEN_LINES_TO_A_WHOLE_ONE = 4;

/** UTF-8 with stray bytes is valid in most older encodings, which would garble all the rest. */
function lineOfStrayByte(bytes: Uint8Array): number | null {
  const text = decode(bytes, "utf-8");
  const beyondAscii = text.match(/\P{ASCII}/gu) ?? [];
  const strays = beyondAscii.filter((character) => character === UNREADABLE);
  const lines = text.split(/\r\n?|\n/);
  const broken = lines.filter((line) => line.includes(UNREADABLE));
  const whole = lines.filter((line) => !line.includes(UNREADABLE) && TELLING_WORD.test(line));
  const isMixed =
    strays.length * 2 <= beyondAscii.length ||
    broken.length <= whole.length * MOST_BROKEN_LINES_TO_A_WHOLE_ONE;
  return isMixed ? lines.findIndex((line) => line.includes(UNREADABLE)) + 1 : null;
}

/** The detector's guesses among these encodings, the likeliest first. */
function guessesAt(bytes: Uint8Array, includeEncodings: string[]) {
  const options = { includeEncodings, noMatchEncoding: "utf-8", maxBytes: Number.MAX_SAFE_INTEGER };
  return chardet.detectAll(bytes, { ...options, ignoreThreshold: true });
}

type Guess = ReturnType<typeof guessesAt>[number];

function read(bytes: Uint8Array, { encoding }: Guess): string | null {
  try {
    return decode(bytes, encoding ?? "utf-8", { fatal: true });
  } catch {
    return null;
  }
}

/** Scores of a few lines are noisy, so a rival's score must be this many times the usual one's. */
const LEAD = { tie: 1.001, clear: 1.25, wide: 3.5 };

/** A reading that looks like the chosen language has the advantage. */
function beats(rival: Guess, usual: Guess, language: string): boolean {
  const fits = (guess: Guess) => guess.language === language.split("-")[0];
  const lead = fits(rival) ? LEAD.tie : fits(usual) ? LEAD.wide : LEAD.clear;
  return rival.confidence > usual.confidence * lead;
}

/** Reads a file in a usual encoding of its language, and asks if another is likelier. */
export function decodeCaptions(bytes: Uint8Array, { language, encoding }: Hints): Result<string> {
  if (encoding) return ok(decode(bytes, encoding));

  // In UTF-16, each digit of a time has a zero byte.
  if (!bytes.includes(0)) {
    if (isUtf8(bytes)) return ok(decode(bytes, "utf-8"));
    const line = lineOfStrayByte(bytes);
    if (line) {
      return askForEncoding(
        `The file mixes encodings: it is partly UTF-8, but line ${line} is not. ` +
          "Mend that line, or choose the encoding to read it in.",
      );
    }
  }

  const [usual] = guessesAt(bytes, [...UNICODE, ...(LEGACY_ENCODINGS.get(language) ?? [])]);
  const text = usual && read(bytes, usual);
  const rivals = guessesAt(bytes, ON_OFFER).filter((one) => usual && beats(one, usual, language));
  if (text && rivals.every((rival) => read(bytes, rival) === text)) return ok(text);
  return askForEncoding(
    `The file is not text in any usual encoding for ${languageName(language)}. ` +
      "Check the language, or choose the file's encoding.",
  );
}
