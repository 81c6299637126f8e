import { stringify } from "csv-stringify/sync";
import { parseCursor, type Page, type PageRequest } from "#app/lib/paging.ts";

type Row = (string | number)[];

/** Without it, Excel reads the file in the computer's own code page. */
const BYTE_ORDER_MARK = "\uFEFF";
const ROWS_A_CALL = 500;

/** Text that a spreadsheet would take for a formula gets an apostrophe before it. */
function lines(rows: Row[]): string {
  return stringify(rows, {
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_match: /[\r\n;\t]/,
  });
}

export const csvOf = (rows: Row[]): string => BYTE_ORDER_MARK + lines(rows);

/** For a list of any length, which is sent a page at a time. */
export async function pagedCsvOf<Item>(
  headings: Row,
  list: (page: PageRequest) => Promise<Page<Item>>,
  rowOf: (item: Item) => Row,
): Promise<ReadableStream<Uint8Array>> {
  // Before the response begins, while a failure can still be an error and not a short file.
  let page = await list({ size: ROWS_A_CALL });

  return new ReadableStream({
    start: (file) => file.enqueue(Buffer.from(csvOf([headings]))),
    async pull(file) {
      file.enqueue(Buffer.from(lines(page.items.map(rowOf))));
      if (page.next) page = await list({ size: ROWS_A_CALL, before: parseCursor(page.next) });
      else file.close();
    },
  });
}

export function csvDownload(name: string, csv: string | ReadableStream<Uint8Array>): Response {
  return new Response(csv, {
    headers: {
      "Content-Type": "text/csv; charset=utf-8",
      "Content-Disposition": `attachment; filename="${name}.csv"`,
    },
  });
}
