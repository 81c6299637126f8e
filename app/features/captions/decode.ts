import { isUtf8 } from "node:buffer";
import { decode } from "iconv-lite";
import { chardet } from "jschardet";
import { languageName } from "#app/lib/languages.ts";
import { ok, refuse, type Refusal, type Result } from "#app/lib/result.ts";
import { LEGACY_ENCODINGS } from "./languages.ts";

const UNICODE = ["ascii", "utf-8", "utf-16-le", "utf-16-be"];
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
  if (isUtf8(bytes)) return null;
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

/** Captions are short, so the detector is given only the encodings of their language. */
export function decodeCaptions(bytes: Uint8Array, { language, encoding }: Hints): Result<string> {
  if (encoding) return ok(decode(bytes, encoding));

  const detected = chardet.detect(bytes, {
    includeEncodings: [...UNICODE, ...(LEGACY_ENCODINGS.get(language) ?? [])],
    noMatchEncoding: "utf-8",
    maxBytes: Number.MAX_SAFE_INTEGER,
  }).encoding;

  const line = detected?.toLowerCase().startsWith("utf-16") ? null : lineOfStrayByte(bytes);
  if (line) {
    return askForEncoding(
      `The file mixes encodings: it is partly UTF-8, but line ${line} is not. ` +
        "Mend that line, or choose the encoding to read it in.",
    );
  }
  try {
    return ok(decode(bytes, detected ?? "utf-8", { fatal: true }));
  } catch {
    return askForEncoding(
      `The file is not text in any usual encoding for ${languageName(language)}. ` +
        "Check the language, or choose the file's encoding.",
    );
  }
}
