// The targets, and how a scenario's speeds are held against them and shown.
import { type Figure, isMet, ratio } from "#bench/report.ts";
import type { Speed } from "./load.ts";
import type { Scenario } from "./scenarios.ts";

/** The most that p95 may grow from ten thousand videos to a million. */
const GROWTH = { page: 1.5, api: 1.5, search: 3 };

export interface Outcome {
  scenario: Scenario;
  small: Speed;
  large: Speed;
}

const nameOf = ({ name, isSignedIn }: Scenario) => `${name}, ${isSignedIn ? "in" : "out"}`;

export function growthOf({ scenario, small, large }: Outcome): Figure {
  const p95s = { ours: large.p95, bare: small.p95 };
  return ratio(`${nameOf(scenario)}: p95`, p95s, GROWTH[scenario.kind]);
}

function describe({ perSecond, p50, p95 }: Speed): string {
  return `${perSecond.toFixed(0)}/s, ${(p50 * 1000).toFixed(1)}, ${(p95 * 1000).toFixed(1)}`;
}

function judge(figure: Figure): string {
  return `${figure.value.toFixed(2)}${isMet(figure) ? "" : " MISS"}`;
}

/** In Markdown. */
export function tableOf(outcomes: Outcome[]): string {
  const heads = ["Request", "10,000", "1,000,000", "p95 grew"];
  const rows = outcomes.map((outcome) => [
    nameOf(outcome.scenario),
    describe(outcome.small),
    describe(outcome.large),
    judge(growthOf(outcome)),
  ]);
  const widths = heads.map((head, column) =>
    Math.max(head.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  return [heads, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}
