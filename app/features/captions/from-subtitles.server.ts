// Turns the subtitle tracks inside a video's file into captions, one to a language.
import { languageName, UNKNOWN_LANGUAGE } from "#app/lib/languages.ts";
import { writeWebVtt } from "#app/lib/webvtt.ts";
import { LANGUAGES } from "./languages.ts";
import { parseCaptions } from "./parse.ts";

interface Track {
  number: number;
  name: string;
  language: string | null;
  text: string | null;
  isPictures: boolean;
}

type Found = { language: string; vtt: string; label: string };

/** Most files tag only the language, and leave its variety to the track's name. */
function languageOf({ language, name }: Track): string {
  const tag =
    language ?? LANGUAGES.find((known) => name.split(/\W+/).includes(languageName(known)));
  if (!tag) return UNKNOWN_LANGUAGE;

  const locale = new Intl.Locale(tag);
  if (locale.language === "zh") {
    return /traditional|繁/i.test(name) ? "zh-Hant" : `zh-${locale.maximize().script}`;
  }
  if (locale.language === "pt" && /bra[sz]il|\bBR\b/i.test(`${tag} ${name}`)) return "pt-BR";
  return locale.language === "no" ? "nb" : locale.language;
}

function labelOf(track: Track): string {
  const words = new Set([track.name, track.language && languageName(track.language)]);
  const description = [...words].filter(Boolean).join(", ");
  return `Subtitle track ${track.number}${description && ` (${description})`}`;
}

/** The first readable track in each language is kept. The notes tell the creator of the rest. */
export function captionsFromSubtitles(tracks: Track[]): { captions: Found[]; notes: string[] } {
  const captions: Found[] = [];
  const notes: string[] = [];
  for (const track of tracks) {
    const [language, label] = [languageOf(track), labelOf(track)];
    const parsed = track.text === null ? null : parseCaptions(track.text);
    const leaveOut = (cause: string) => notes.push(`${label} is left out: ${cause}.`);

    if (track.isPictures) {
      leaveOut("it is made of pictures, not text. You can add it under Captions as an SRT file");
    } else if (!parsed?.ok) {
      leaveOut("its text cannot be read. You can add it under Captions as a file");
    } else if (captions.some((kept) => kept.language === language)) {
      leaveOut("a video has one set of captions in each language");
    } else {
      const { cues, leftOut } = parsed.value;
      captions.push({ language, label, vtt: writeWebVtt(cues) });
      if (leftOut > 0)
        notes.push(`${label} has bad times in ${leftOut} of its cues, which are left out.`);
      if (language === UNKNOWN_LANGUAGE) {
        notes.push(`${label} names no language, so viewers see it as “${languageName(language)}”.`);
      }
    }
  }
  return { captions, notes };
}
