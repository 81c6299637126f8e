import { languageName } from "#app/lib/languages.ts";

/** The languages on offer, under the encodings that they were written in before Unicode. */
const BY_LEGACY_ENCODINGS = {
  "windows-1252": "af ca da de en es eu fi fil fr ga gl id is it ms nb nl pt pt-BR sv sw",
  "windows-1250 iso-8859-2": "cs hr hu pl ro sk sl",
  "windows-1250 windows-1251": "bs sr",
  "windows-1250 windows-1252": "sq",
  "windows-1251": "be bg kk mk",
  "windows-1251 koi8-u": "ru uk",
  "windows-1253 iso-8859-7": "el",
  "windows-1254": "az tr",
  "windows-1255": "he",
  "windows-1256": "ar fa ur",
  "windows-1257": "et lt lv",
  "windows-1258": "vi",
  cp874: "th",
  cp932: "ja",
  cp949: "ko",
  gb18030: "zh-Hans",
  big5hkscs: "zh-Hant",
  "utf-8": "am bn gu hi hy ka kn ml mr ne pa ta te",
};

export const LEGACY_ENCODINGS = new Map(
  Object.entries(BY_LEGACY_ENCODINGS).flatMap(([encodings, tags]) =>
    tags.split(" ").map((tag) => [tag, encodings.split(" ")]),
  ),
);

export const LANGUAGES = [...LEGACY_ENCODINGS.keys()];

export function namedLanguages(): { tag: string; name: string }[] {
  const named = LANGUAGES.map((tag) => ({ tag, name: languageName(tag) }));
  return named.sort((a, b) => a.name.localeCompare(b.name, "en"));
}
