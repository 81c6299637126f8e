import { parse, type AtRule, type Container, type Document } from "postcss";

const namesIn = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, name = ""]) => name);

function isGuarded(around: Container | Document | undefined): boolean {
  if (!around) return false;
  return (around as AtRule).name === "supports" || isGuarded(around.parent);
}

/** The features that a style sheet uses outside `@supports`, as paths in MDN's data. */
export function featuresOfStyles(css: string): string[] {
  const features: string[] = [];
  const add = (under: string, names: string[]) =>
    // A prefixed name is meant for one engine.
    features.push(...names.filter((name) => name[0] !== "-").map((name) => `css.${under}.${name}`));

  parse(css).walk((node) => {
    if (isGuarded(node.parent)) return;
    if (node.type === "atrule") {
      add("at-rules", [node.name]);
      add(`at-rules.${node.name}`, namesIn(node.params, /\(([a-z-]+)/g));
    } else if (node.type === "rule") {
      add("selectors", namesIn(node.selector, /(?<!\\):([a-z-]+)/g));
    } else if (node.type === "decl") {
      const { name: rule } = node.parent as Partial<AtRule>;
      const under = rule ? `at-rules.${rule}` : "properties";
      add(under, [node.prop]);
      add(`${under}.${node.prop}`, namesIn(node.value, /([a-z-]+)/g));
      for (const kind of ["types", "types.color", "types.image", "types.easing-function"]) {
        add(kind, namesIn(node.value, /([a-z-]+)\(/g));
      }
    }
  });
  return features;
}
