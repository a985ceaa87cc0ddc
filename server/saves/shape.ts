import { createHash } from "node:crypto";

const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;
/** In formatted source, a declaration goes on for as long as its lines are indented or close a bracket. */
const DECLARATION = /^(?:export )?(?:interface|type|const) .*(?:\n+[ }\]].*)*/gm;
const DESCRIBES_DATA = /^(?:export )?(?:interface|type) |^(?:export )?const [A-Z][a-z]\w* = \{[^}]*\} as const;/;

/** A hash of the source's types and enumerations. Rules, figures and comments can change without changing it. */
export function shapeOf(source: string): string {
  const declarations = (source.replace(COMMENT, "").match(DECLARATION) ?? [])
    .filter((text) => DESCRIBES_DATA.test(text))
    .map((text) => text.replace(/^export |\s/g, ""));
  return createHash("sha256").update(declarations.sort().join("\n")).digest("hex").slice(0, 16);
}
