import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { colourAt, download, drawing, heicFile, pictureFile } from "#tests/support/pictures.ts";
import { formOf, site } from "#tests/support/site.ts";

let ann;

beforeAll(async () => {
  ann = await site.makeUser();
});

const svg = (content, size = 'width="20" height="10"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${content}</svg>`;
const BLUE = '<rect width="20" height="10" fill="blue"/>';

/** Always under a name and a type that are wrong. */
function upload(content) {
  const profilePicture = new File([content], "picture.txt", { type: "text/plain" });
  return site.api(`POST /update-profile-picture/${ann.uid}`, ann, formOf({ profilePicture }));
}

const avatarFrom = async (content) => download((await upload(content)).body.profilePictureUrl);

test.for([
  ...["jpeg", "png", "gif", "webp", "avif"].map((format) => [format, () => pictureFile(format)]),
  ["heic", heicFile],
  ["svg", () => svg(`${BLUE}<rect width="10" height="10" fill="red"/>`)],
])("a picture in %s becomes a square WebP of the same scene", async ([, make]) => {
  const avatar = await avatarFrom(await make());

  expect(await sharp(avatar).metadata()).toMatchObject({ format: "webp", width: 320, height: 320 });
  expect(await colourAt(avatar, 0.1, 0.5)).toBe("red");
  expect(await colourAt(avatar, 0.9, 0.5)).toBe("blue");
});

test("a phone's sideways photo comes out upright, with no EXIF", async () => {
  const photo = drawing().withMetadata({ orientation: 6 });
  photo.withExifMerge({ IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 30/1 0/1" } });

  const avatar = await avatarFrom(await photo.jpeg().toBuffer());

  expect(await sharp(avatar).metadata()).not.toHaveProperty("exif");
  expect(await colourAt(avatar, 0.9, 0.1)).toBe("red");
  expect(await colourAt(avatar, 0.1, 0.9)).toBe("blue");
});

test("nothing that an SVG refers to is fetched or read", async ({ onTestFinished }) => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "marquee-svg-"));
  const onDisk = join(folder.path, "drawing.png");
  await drawing().toFile(onDisk);
  const asked = [];
  const server = createServer((request, response) => response.end(String(asked.push(request.url))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const images = [
    `http://127.0.0.1:${server.address().port}/a.png`,
    `file://${onDisk}`,
    onDisk,
  ].map((href) => `<image href="${href}" width="20" height="10"/>`);

  const avatar = await avatarFrom(svg(BLUE + images.join("")));

  expect(asked).toEqual([]);
  expect(await colourAt(avatar, 0.1, 0.5)).toBe("blue");
});

test.for([
  ["text", 415, "is not a picture", () => "Some notes"],
  ["a TIFF", 415, "is not a picture", () => pictureFile("tiff")],
  ["half a PNG", 415, "is damaged or incomplete", async () => (await pictureFile()).slice(0, 200)],
  ["half an SVG", 415, "is damaged or incomplete", () => svg(BLUE).slice(0, -10)],
  ["nothing", 400, "is empty", () => ""],
  ["5 MB", 413, "less than 5MB", () => Buffer.alloc(5 * 2 ** 20)],
  ["400 megapixels", 413, "100 megapixels", () => svg("", 'width="20000" height="20000"')],
])("a file of %s is refused with %i", async ([, status, cause, make]) => {
  expect(await upload(await make())).toMatchObject({
    status,
    body: { message: expect.stringContaining(cause) },
  });
});

const filtered = (filter) =>
  svg(`<filter id="f">${filter}</filter><rect width="20" height="10" filter="url(#f)"/>`);

test.for([
  ["time", '<feMorphology operator="dilate" radius="9"/>'.repeat(500)],
  ["memory", Array.from({ length: 300 }, (_, index) => `<feFlood result="r${index}"/>`).join("")],
])("an SVG that takes too much %s is refused, and the next is drawn", async ([, filter]) => {
  expect(await upload(filtered(filter))).toMatchObject({
    status: 413,
    body: { message: expect.stringContaining("too complex") },
  });
  expect((await upload(svg(BLUE))).status).toBe(200);
});

test("a replaced picture is removed from Storage", async () => {
  const { profilePictureUrl } = (await upload(await pictureFile())).body;

  await upload(await pictureFile());

  await expect.poll(async () => (await fetch(profilePictureUrl)).ok).toBe(false);
});
