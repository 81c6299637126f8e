import type { FieldMetadata } from "@conform-to/react";
import type { ReactNode } from "react";
import { choicesOf, nameSound, type Original, type Sound } from "#app/features/videos/original.ts";
import { RadioGroup, type Option } from "#app/ui/radio-group.tsx";

type Field = FieldMetadata<string | undefined>;

/** Each track, then the mixes. Pairs are offered while they are few, as of game, voice and music. */
function soundOptions(sound: Sound): Option[] {
  const heard = sound.tracks.filter(({ isSilent }) => !isSilent).map(({ index }) => index);
  const pairs =
    heard.length === 3 ? heard.map((out) => heard.filter((index) => index !== out)) : [];
  const all = sound.tracks.map(({ index }) => index);
  const choices = [
    ...all.map((index) => [index]),
    ...pairs.reverse(),
    all,
    sound.kept,
    sound.chosen,
  ];

  return [...new Map(choices.map((indexes) => [indexes.join(), indexes]))].map(
    ([value, indexes]) => ({
      value,
      label: nameSound(sound, indexes).replace(/^./, (letter) => letter.toUpperCase()),
      effect: sound.tracks.find(({ index }) => String(index) === value)?.description,
    }),
  );
}

function chapterOptions({ chapterCount }: Original): Option[] {
  return [
    {
      value: "show",
      label: `Show the file’s ${chapterCount} chapters`,
      effect: "Chapters in the description take their place.",
    },
    { value: "hide", label: "Leave them out" },
  ];
}

interface Props {
  original: Original | null;
  fields: { sound: Field; fileChapters: Field };
}

/** The fields of `originalChoicesSchema`. They can arrive after the form, when processing ends. */
export function OriginalFields({ original, fields }: Props): ReactNode {
  if (!original) return null;
  const saved = choicesOf(original);
  return (
    <>
      {original.sound && (
        <RadioGroup
          field={fields.sound}
          legend="Sound"
          options={soundOptions(original.sound)}
          fallback={saved.sound}
        />
      )}
      {saved.fileChapters && (
        <RadioGroup
          field={fields.fileChapters}
          legend="Chapters"
          options={chapterOptions(original)}
          fallback={saved.fileChapters}
        />
      )}
    </>
  );
}
