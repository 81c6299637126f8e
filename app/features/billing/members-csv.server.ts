import { plainAmount } from "#app/lib/money.ts";
import { pagedCsvOf } from "#app/platform/csv.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { presentPriceOf, statusOf } from "./billing.ts";
import { listMembers, type Member } from "./memberships.server.ts";

const COLUMNS: Record<string, (member: Member) => string | null | undefined> = {
  Name: ({ fan }) => fan?.fullName,
  Username: ({ fan }) => fan?.username,
  Email: ({ email }) => email,
  Tier: ({ tier }) => tier?.name,
  Status: statusOf,
  "Monthly price": (member) => plainAmount(presentPriceOf(member), member.currency),
  Currency: ({ currency }) => currency.toUpperCase(),
  "Joined (UTC)": ({ createdAt }) => createdAt.slice(0, 10),
  "Period ends (UTC)": ({ periodEnd }) => periodEnd.slice(0, 10),
};

export function membersCsv(db: Db): Promise<ReadableStream<Uint8Array>> {
  return pagedCsvOf(
    Object.keys(COLUMNS),
    (page) => listMembers(db, page),
    (member) => Object.values(COLUMNS).map((cellOf) => cellOf(member) ?? ""),
  );
}
