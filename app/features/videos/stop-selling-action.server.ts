import { formatCount } from "#app/lib/format.ts";
import { submitForm } from "#app/platform/forms.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { LIBRARY_PATH, selectionSchema } from "./library.ts";
import { stopSelling } from "./stakes.server.ts";

/** The answer to the button in `StakesWarning`. Videos that nobody bought stay as they are. */
export function stopSellingAction(db: Db, form: FormData): ReturnType<typeof submitForm> {
  return submitForm<typeof selectionSchema, number>(form, selectionSchema, {
    perform: ({ videos }) => stopSelling(db, videos),
    respond: (count) =>
      redirectWithToast(
        LIBRARY_PATH,
        `${formatCount(count, "video")} taken off sale, and kept for buyers`,
      ),
  });
}
