import sharp, { type Metadata, type ResizeOptions, type Sharp } from "sharp";
import { ok, refuse, type Refusal, type Result } from "#app/lib/result.ts";
import { fromProfile, openHeic, unappliedProfile } from "./heif.server.ts";
import { drawSvg, type SvgFailure } from "./svg.server.ts";

const MAX_MEGAPIXELS = 100;
/** JPEG, PNG, GIF, WebP, and AVIF or HEIC. No XML starts like any of them. */
const BITMAP_START = /^(?:\xff\xd8\xff|\x89PNG|GIF8|RIFF.{4}WEBP|\0\0..ftyp)/s;

// Some phones write JPEGs that draw whole, but make the decoder warn. One cut short still fails.
const LENIENT = { failOn: "error" } as const;

const NOT_A_PICTURE = refuse(
  415,
  "The file is not a picture. Use JPEG, PNG, GIF, WebP, AVIF, HEIC or SVG.",
);
const tooLarge = (megapixels: number): Refusal =>
  refuse(413, `The picture is larger than the limit of ${megapixels} megapixels`);
const DAMAGED = refuse(415, "The picture is damaged or incomplete");

const SVG_REFUSALS: Record<SvgFailure, Refusal> = {
  damaged: DAMAGED,
  large: tooLarge(MAX_MEGAPIXELS),
  complex: refuse(413, "The SVG is too complex to draw. Export it as a PNG."),
  busy: refuse(429, "Too many SVGs are waiting to be drawn. Try again in a moment."),
};

export interface Picture {
  webp: Buffer;
  width: number;
  height: number;
}

/** A size that keeps the picture's shape, and never enlarges it. */
export function within(side: number): ResizeOptions {
  return { width: side, height: side, fit: "inside", withoutEnlargement: true };
}

async function encode(source: Sharp, size: ResizeOptions, profile?: Buffer): Promise<Picture> {
  const resized = source.clone().resize(size);
  const inSrgb = profile ? await fromProfile(resized, profile) : resized;
  const { data, info } = await inSrgb.webp({ quality: 82 }).toBuffer({ resolveWithObject: true });
  return { webp: data, width: info.width, height: info.height };
}

/** Phones make JPEGs of 200 megapixels. Unless one is progressive, it is shrunk as it is read. */
function maxMegapixels({ format, isProgressive }: Metadata): number {
  return format === "jpeg" && !isProgressive ? 200 : MAX_MEGAPIXELS;
}

/** Gives a picture made of pixels. Anything else never reaches sharp in this process. */
async function asBitmap(bytes: Buffer): Promise<Result<Buffer>> {
  if (bytes.length === 0) return refuse(400, "The file is empty");
  if (BITMAP_START.test(bytes.toString("latin1", 0, 12))) return ok(bytes);
  if (!bytes.includes("<svg")) return NOT_A_PICTURE;

  const drawn = await drawSvg(bytes, MAX_MEGAPIXELS * 1e6);
  return typeof drawn === "string" ? SVG_REFUSALS[drawn] : ok(drawn);
}

/** Draws a picture anew at each size: upright, as WebP, with no metadata. It is judged by content. */
export async function redrawPicture(
  file: Blob,
  [firstSize, ...otherSizes]: [ResizeOptions, ...ResizeOptions[]],
): Promise<Result<[Picture, ...Picture[]]>> {
  const bitmap = await asBitmap(Buffer.from(await file.arrayBuffer()));
  if (!bitmap.ok) return bitmap;
  const bytes = bitmap.value;

  const header = await sharp(bytes, { ...LENIENT, limitInputPixels: false })
    .metadata()
    .catch(() => null);
  if (!header) return NOT_A_PICTURE;
  const limit = maxMegapixels(header);
  if (header.width * header.height > limit * 1e6) return tooLarge(limit);

  try {
    const source =
      header.compression === "hevc" ? await openHeic(bytes) : sharp(bytes, LENIENT).autoOrient();
    source.timeout({ seconds: 20 });
    const profile = await unappliedProfile(bytes, header);
    const others = otherSizes.map((size) => encode(source, size, profile));
    return ok(await Promise.all([encode(source, firstSize, profile), ...others]));
  } catch {
    return DAMAGED;
  }
}
