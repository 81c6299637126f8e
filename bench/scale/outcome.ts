// The targets, and how a scenario's speeds are held against them and shown.
import { type Figure, isMet, ratio } from "#bench/report.ts";
import type { Speed } from "./load.ts";
import type { Scenario } from "./scenarios.ts";

/** The most that p95 may grow from ten thousand videos to a million. */
const GROWTH = { page: 1.5, api: 1.5, search: 3 };
/** The least share of the empty call's rate. */
const SHARE = { api: 1 / 2, signedInPage: 1 / 8 };

export interface Outcome {
  scenario: Scenario;
  small: Speed;
  large: Speed;
  empty: Speed;
}

const nameOf = ({ name, isSignedIn }: Scenario) => `${name}, ${isSignedIn ? "in" : "out"}`;

function growthOf({ scenario, small, large }: Outcome): Figure {
  const p95s = { ours: large.p95, bare: small.p95 };
  return ratio(`${nameOf(scenario)}: p95`, p95s, GROWTH[scenario.kind]);
}

function shareOf({ scenario, large, empty }: Outcome): Figure | undefined {
  if (scenario.kind !== "api" && !scenario.isSignedIn) return undefined;
  return {
    name: `${nameOf(scenario)}: rate`,
    value: large.perSecond / empty.perSecond,
    target: scenario.kind === "api" ? SHARE.api : SHARE.signedInPage,
    bound: "at least",
    unit: "×",
    detail: `${large.perSecond.toFixed(0)} a second against ${empty.perSecond.toFixed(0)}`,
  };
}

export const figuresOf = (outcome: Outcome): Figure[] =>
  [growthOf(outcome), shareOf(outcome)].filter((figure) => figure !== undefined);

function describe({ perSecond, p50, p95 }: Speed): string {
  return `${perSecond.toFixed(0)}/s, ${(p50 * 1000).toFixed(1)}, ${(p95 * 1000).toFixed(1)}`;
}

function judge(figure: Figure | undefined): string {
  return figure ? `${figure.value.toFixed(2)}${isMet(figure) ? "" : " MISS"}` : "";
}

/** In Markdown. */
export function tableOf(outcomes: Outcome[]): string {
  const heads = ["Request", "10,000", "1,000,000", "Empty call", "p95 grew", "Share of rate"];
  const rows = outcomes.map((outcome) => [
    nameOf(outcome.scenario),
    ...[outcome.small, outcome.large, outcome.empty].map(describe),
    ...[growthOf(outcome), shareOf(outcome)].map(judge),
  ]);
  const widths = heads.map((head, column) =>
    Math.max(head.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  return [heads, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}
