import { expect, test } from "vitest";
import { piecesOf } from "#app/lib/links.ts";

const SHOP = "https://example.org/shop";

function linksIn(text: string) {
  const pieces = piecesOf(text);
  expect(pieces.map((piece) => piece.text).join("")).toBe(text);
  return pieces.flatMap(({ href }) => href ?? []);
}

test.for([
  ..."。 、 ， ！ ？ 」 』 ） 】 》 （ ” ’ » « … ， ؟ ، । 〜 ★ → \u200f \u200b".split(" "),
  ...["👈", "👍🏽", "❤️", "🇯🇵", "👨‍👩‍👧", "1️⃣", "ℹ️", ")", "]", '"', ">", "—"],
])("a link ends before %j", (mark) => {
  for (const address of [SHOP, "https://example.org", "https://example.org/道?q=путь"]) {
    expect(linksIn(`${address}${mark}`)).toEqual([address]);
    // An apostrophe between two letters is part of a word.
    if (mark !== "’") expect(linksIn(`見て${address}${mark}よろしく`)).toEqual([address]);
  }
});

test.for([
  "https://ja.wikipedia.org/wiki/ハリー・ポッター",
  "https://ja.wikipedia.org/wiki/ジョン・F・ケネディ",
  "https://ja.wikipedia.org/wiki/Tシャツ_(衣服)",
  "https://ja.wikipedia.org/wiki/Dr.スランプ#登場人物A",
  "https://fa.wikipedia.org/wiki/کتاب\u200cخانه",
  "https://ca.wikipedia.org/wiki/Col·lecció",
  "https://hi.wikipedia.org/wiki/हिन्दी",
  "https://en.wikipedia.org/wiki/Michelson–Morley_experiment",
  "https://пример.рф/путь?a[]=1&b=%E2%80%9D",
  "https://日本語abc.jp/あ",
  "https://i❤.ws/a",
  "http://localhost:3000/a",
])("%s stays whole", (address) => {
  expect(linksIn(address)).toEqual([address]);
  expect(linksIn(`「${address}」。`)).toEqual([address]);
});

test.for([
  ["詳しくはexample.org/shop。", [SHOP]],
  ["👉example.org/shop👈", [SHOP]],
  ["https://example.orgです", ["https://example.org"]],
  ["example.org’s shop", ["https://example.org"]],
  [`${SHOP}、${SHOP}2・${SHOP}3`, [SHOP, `${SHOP}2`, `${SHOP}3`]],
  [`[one](${SHOP})(${SHOP}2)`, [SHOP, `${SHOP}2`]],
])("%s leads to %j", ([text, links]: [string, string[]]) => {
  expect(linksIn(text)).toEqual(links);
});
