import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { makeFile } from "./clips.ts";

/** Red on the left and blue on the right. */
export function drawing(width = 200, height = 100) {
  const half = { width: width / 2, height, channels: 3, background: "red" } as const;
  return sharp({ create: { ...half, width, background: "blue" } }).composite([
    { input: { create: half }, left: 0, top: 0 },
  ]);
}

export async function pictureFile(format = "png", width?: number, height?: number) {
  const bytes = await drawing(width, height).toFormat(format).toBuffer();
  return new File([bytes], `picture.${format}`);
}

export async function download(url: string) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** The strongest primary at a point, given as fractions of the width and the height. */
export async function colourAt(picture: Buffer, across: number, down: number) {
  const { data, info } = await sharp(picture).raw().toBuffer({ resolveWithObject: true });
  const pixel = Math.floor(info.height * down) * info.width + Math.floor(info.width * across);
  const rgb = [...data.subarray(pixel * info.channels, pixel * info.channels + 3)];
  return ["red", "green", "blue"][rgb.indexOf(Math.max(...rgb))];
}

const hex = (digits: string) => Buffer.from(digits.replaceAll(" ", ""), "hex");
const uint32 = (value: number) => hex(value.toString(16).padStart(8, "0"));

function box(type: string, ...parts: (Buffer | string)[]) {
  const body = Buffer.concat([type, ...parts].map((part) => Buffer.from(part)));
  return Buffer.concat([uint32(body.length + 4), body]);
}

function boxIn(mp4: Buffer, type: string) {
  const start = mp4.indexOf(type) - 4;
  return mp4.subarray(start, start + mp4.readUInt32BE(start));
}

/** The drawing as a HEIC. Neither sharp nor ffmpeg writes one, so an HEVC frame is wrapped here. */
export async function heicFile({ left = "red", colour }: { left?: string; colour?: Buffer } = {}) {
  const source = `color=blue:size=128x64,drawbox=0:0:64:64:${left}:fill`;
  const encoding = "-frames:v 1 -c:v libx265 -pix_fmt yuv420p -x265-params log-level=none";
  const mp4 = await readFile(await makeFile(["-f", "lavfi", "-i", source, ...encoding.split(" ")]));
  const frame = boxIn(mp4, "mdat");

  const properties = [boxIn(mp4, "hvcC"), box("ispe", ...[0, 128, 64].map(uint32))];
  if (colour) properties.push(box("colr", colour));
  const itsOwn = colour ? "03 81 02 03" : "02 81 02";
  const header = (offset: number) =>
    Buffer.concat([
      box("ftyp", "heic", uint32(0), "mif1heic"),
      box(
        "meta",
        uint32(0),
        box("hdlr", Buffer.alloc(8), "pict", Buffer.alloc(13)),
        box("pitm", hex("00000000 0001")),
        box(
          "iloc",
          hex("00000000 4400 0001 0001 0000 0001"),
          uint32(offset),
          uint32(frame.length - 8),
        ),
        box("iinf", hex("00000000 0001"), box("infe", hex("02000000 0001 0000"), "hvc1\0")),
        box(
          "iprp",
          box("ipco", ...properties),
          box("ipma", hex(`00000000 00000001 0001 ${itsOwn}`)),
        ),
      ),
    ]);
  return new File([header(header(0).length + 8), frame], "picture.heic");
}
