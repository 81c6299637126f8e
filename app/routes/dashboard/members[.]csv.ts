import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { membersCsv } from "#app/features/billing/members-csv.server.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { csvDownload } from "#app/platform/csv.server.ts";

export const loader = endpoint("GET", async (args) => {
  const { db } = await requireViewer(args);
  return csvDownload("members", await membersCsv(db));
});
export const action = loader;
