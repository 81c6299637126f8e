import { formatMoney } from "#app/lib/money.ts";

/** Markup that is safe to send. Plain strings are text, and are escaped wherever they go. */
export interface Html {
  markup: string;
}

type Content = Html | string | false | null | undefined | Content[];

function markupOf(content: Content): string {
  if (!content) return "";
  if (Array.isArray(content)) return content.map(markupOf).join("");
  if (typeof content !== "string") return content.markup;
  return content.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return { markup: parts.map((part, index) => part + markupOf(contents[index])).join("") };
}

export const dateOf = (time: number): string =>
  new Date(time * 1000).toLocaleDateString("en", { dateStyle: "medium", timeZone: "UTC" });

/** Labels on the left, and amounts on the right. */
export function amounts(currency: string, rows: [label: string, amount: number | null][]): Html {
  const shown = rows.map(
    ([label, amount]) =>
      amount !== null &&
      html`<div>
        <dt>${label}</dt>
        <dd>${formatMoney(amount, currency)}</dd>
      </div>`,
  );
  return html`<dl>${shown}</dl>`;
}

/** A button that posts to the page's own address. */
export function button(label: string, name: string, value: string, look = "plain"): Html {
  return html`<form method="post">
    <button class="${look}" name="${name}" value="${value}">${label}</button>
  </form>`;
}

const STYLE: Html = {
  markup: `<style>
    * { box-sizing: border-box }
    body { margin: 0; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif; color: #1c2030; background: #f2f3f7 }
    main, footer { max-width: 32rem; margin: 1rem auto; overflow-wrap: anywhere }
    main { margin-top: 6vh; padding: 1.5rem; border: 1px solid #d9dce6; border-radius: .75rem; background: #fff }
    footer, small { color: #535a70; font-size: .875rem }
    footer { text-align: center }
    h1 { margin: 0 0 1rem; font-size: 1.375rem; line-height: 1.25 }
    h2 { margin: 1.75rem 0 .25rem; font-size: 1.0625rem }
    a { color: #4338ca }
    main > a { display: inline-block; margin-top: 1rem; padding: .5rem 0 }
    ul { margin: 0; padding: 0; list-style: none }
    li, dl > div { padding: .625rem 0; border-top: 1px solid #e6e8ef }
    dl > div, .row { display: flex; justify-content: space-between; gap: 1rem }
    dl > div:last-child { font-weight: 600 }
    dd, .row > :last-child { flex: none; margin: 0; font-variant-numeric: tabular-nums }
    button { width: 100%; min-height: 2.75rem; margin-top: .625rem; border: 1px solid #868ca0; border-radius: .5rem; font: inherit; color: inherit; background: #fff; cursor: pointer }
    button.primary { border-color: #4338ca; font-weight: 600; color: #fff; background: #4338ca }
    [role=alert] { padding: .75rem; border-radius: .5rem; color: #8f1717; background: #fdecec }
  </style>`,
};

export function documentOf(title: string, body: Html): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        <link rel="icon" href="data:," />
        ${STYLE}
      </head>
      <body>
        <main>
          <h1>${title}</h1>
          ${body}
        </main>
        <footer>This page stands in for one of Stripe's.</footer>
      </body>
    </html>`.markup;
}
