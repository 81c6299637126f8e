import { relative } from "node:path";
import type { Plugin } from "vite";
import { featuresOfScript } from "./scripts.ts";
import { featuresOfStyles } from "./styles.ts";
import { browsersLacking } from "./support.ts";
import { isTolerated } from "./tolerated.ts";

const packageOf = (id: string): string | undefined =>
  /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1];

function faultsOf(user: string, features: string[]): string[] {
  return [...new Set(features)].flatMap((feature) => {
    const lacking = isTolerated(user, feature) ? [] : browsersLacking(feature);
    return lacking.length > 0
      ? `${user} uses ${feature}, which is not in ${lacking.join(", ")}`
      : [];
  });
}

/** Fails a build that would send browsers something too new, be it ours or a dependency's. */
export function holdToSupportedBrowsers(): Plugin {
  return {
    name: "supported-browsers",
    apply: (_, { command, isSsrBuild }) => command === "build" && !isSsrBuild,
    enforce: "post",
    generateBundle(_, bundle) {
      const faults = Object.values(bundle).flatMap((file) => {
        if (file.type === "asset") {
          if (!file.fileName.endsWith(".css")) return [];
          return faultsOf("CSS", featuresOfStyles(Buffer.from(file.source).toString()));
        }
        return Object.entries(file.modules).flatMap(([id, { code }]) => {
          const features = featuresOfScript(this.parse(code ?? ""));
          return faultsOf(packageOf(id) ?? relative(".", id), features);
        });
      });
      if (faults.length === 0) return;

      const advice = "Do without, or say why it does no harm in cli/compatibility/tolerated.ts.";
      this.error([...new Set(faults), advice].join("\n"));
    },
  };
}
