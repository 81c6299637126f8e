import { redirect } from "@remix-run/node";
import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { comeBack } from "#app/features/billing/return.server.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { requirePayments } from "#app/platform/stripe.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";

export const loader = endpoint("GET", async (args) => {
  const { viewer, db } = await requireViewer(args);
  requirePayments();
  const { to, toast } = await comeBack(db, viewer.id, {
    url: args.request.url,
    clientAddress: args.context.clientAddress,
  });
  return toast ? redirectWithToast(to, toast) : redirect(to, 303);
});
export const action = loader;
