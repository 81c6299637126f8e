import { simple } from "acorn-walk";
import { browsersLacking, featureAt } from "./support.ts";

type Tree = Parameters<typeof simple>[0];

const INSTANCES: Record<string, string> = {
  document: "Document",
  navigator: "Navigator",
  window: "Window",
  self: "Window",
  globalThis: "Window",
};

/** A bundle has no types, so a method of one of these is known by its name alone. */
const OWNERS_OF_METHODS = [
  ...["Array", "String", "Map", "Set", "Iterator", "Promise", "ArrayBuffer", "Uint8Array"].map(
    (name) => `javascript.builtins.${name}`,
  ),
  ...["Element", "HTMLElement", "Blob"].map((name) => `api.${name}`),
];

function methodsNamed(name: string): string[] {
  const methods = OWNERS_OF_METHODS.map((owner) => `${owner}.${name}`).filter(featureAt);
  return methods.every((method) => browsersLacking(method).length > 0) ? methods : [];
}

const ofFlags = (flags: unknown): string[] =>
  typeof flags === "string" && flags.includes("v")
    ? ["javascript.builtins.RegExp.unicodeSets"]
    : [];

/** The features that a script seems to use, as paths in MDN's data. */
export function featuresOfScript(tree: Tree): string[] {
  const features: string[] = [];
  simple(tree, {
    MemberExpression({ object, property, computed }) {
      if (computed || object.type !== "Identifier" || property.type !== "Identifier") return;
      const [owner, name] = [object.name, property.name];
      features.push(`javascript.builtins.${owner}.${name}`, `api.${owner}.${name}_static`);
      if (Object.hasOwn(INSTANCES, owner)) features.push(`api.${INSTANCES[owner]}.${name}`);
    },
    CallExpression({ callee }) {
      if (callee.type === "Identifier") features.push(`api.Window.${callee.name}`);
      const method = callee.type === "MemberExpression" && !callee.computed && callee.property;
      if (method && method.type === "Identifier") {
        features.push(...methodsNamed(method.name));
      }
    },
    // esbuild turns a pattern that is too new into `new RegExp`, which only puts off the error.
    NewExpression({ callee, arguments: [, flags] }) {
      const isPattern = callee.type === "Identifier" && callee.name === "RegExp";
      if (isPattern && flags?.type === "Literal") features.push(...ofFlags(flags.value));
    },
    Literal: ({ regex }) => features.push(...ofFlags(regex?.flags)),
    // React 18 has no types for these attributes, so they can only be spread in.
    Property({ key }) {
      if (key.type !== "Identifier" || !/^popover(target)?$/i.test(key.name)) return;
      features.push("html.global_attributes.popover");
    },
  });
  return features;
}
