import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { closest } from "fastest-levenshtein";
import { applyEdits, getNodeValue, modify, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import writeFileAtomic from "write-file-atomic";
import { isValidSetting, LOUDEST, readSettings, SETTING_NAMES } from "../scenes/settings.ts";
import { PALETTE_NAMES, TEXT_SIZES } from "../screen/appearance.ts";
import { StartError } from "./exit-handler.ts";

type Saved = Record<string, unknown>;

/** What the settings that a person would edit can be. */
const ALLOWED: Partial<Record<string, string>> = {
  initials: "two letters or digits",
  palette: PALETTE_NAMES.join(", "),
  textSize: TEXT_SIZES.join(", "),
  volume: `a whole number from 0 to ${LOUDEST}`,
  keymap: "move and fire, each with eight lists of keys, and shortcuts",
};

/** Letter case, spaces, dashes and American spelling do not count. */
const plainly = (text: unknown): string =>
  String(text)
    .toLowerCase()
    .replace(/[\s_-]/g, "")
    .replace("color", "colour");

/** What a person who wrote this may have meant, the likeliest first. */
function readingsOf(value: unknown): unknown[] {
  if (typeof value === "object") return [value];
  const text = plainly(value);
  const isOn = ["true", "yes", "on"].includes(text);
  const asSwitch = isOn || ["false", "no", "off"].includes(text) ? [isOn] : [];
  return [
    value,
    String(value),
    ...PALETTE_NAMES.filter((name) => plainly(name) === text),
    ...(text ? [Number(value)] : []),
    ...asSwitch,
  ];
}

/** `nsnipes.json`, which a person may edit too, even while the game runs. It may have comments and trailing commas. */
export class SettingsFile {
  /** To be told once the terminal is the player's again. */
  readonly problems = new Set<string>();
  private readonly path: string;
  private saved: Saved;

  constructor(path: string) {
    this.path = path;
    this.saved = this.read().saved;
  }

  load(): Saved {
    this.attempt(() => (this.saved = this.read().saved));
    return this.saved;
  }

  /** Writes only what changed, so that the rest stays as a person typed it. */
  save(settings: object): void {
    this.attempt(() => {
      const { text, saved, spellings } = this.read();
      const understood: Saved = readSettings(saved);
      const changes = Object.entries(settings).filter(([name, value]) => !isDeepStrictEqual(value, understood[name]));
      if (changes.length === 0) return;
      const formattingOptions = { insertSpaces: true, tabSize: 2 };
      const changed = changes.reduce(
        (text, [name, value]) =>
          applyEdits(text, modify(text, [spellings[name] ?? name], value, { formattingOptions })),
        text.trim() ? text : "{}\n",
      );
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileAtomic.sync(this.path, changed);
    });
  }

  private read(): { text: string; saved: Saved; spellings: Record<string, string> } {
    const { path } = this;
    const refusal = (cause: string) =>
      new StartError(
        `Cannot read the settings in ${path} (${cause}).\nThe file is untouched. Correct it, as JSON in UTF-8, or delete it to start afresh.`,
      );
    let text: string;
    try {
      text = existsSync(path) ? new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)) : "";
    } catch (error) {
      throw refusal((error as Error).message);
    }
    const lineAt = (offset: number) => text.slice(0, offset).split(/\r\n?|\n/).length;
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [error] = errors;
    if (error)
      throw refusal(
        `line ${lineAt(error.offset)}: ${printParseErrorCode(error.error)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase()}`,
      );
    if (root && root.type !== "object") throw refusal("it is not a JSON object");

    const [saved, spellings]: [Saved, Record<string, string>] = [{}, {}];
    for (const { offset, children = [] } of root?.children ?? []) {
      const [written, value] = children.map((node) => JSON.parse(JSON.stringify(getNodeValue(node))));
      const name = SETTING_NAMES.find((name) => plainly(name) === plainly(written));
      const reading = name && readingsOf(value).find((reading) => isValidSetting(name, reading));
      const place = `In ${path}, line ${lineAt(offset)}: "${written}"`;
      if (name) spellings[name] = written;
      if (!name)
        this.problems.add(
          `${place} is not a setting, so it was ignored. Did you mean "${closest(written, SETTING_NAMES)}"?`,
        );
      else if (reading !== undefined) saved[name] = reading;
      else
        this.problems.add(
          `${place} cannot be ${JSON.stringify(value)}, so it was ignored. It can be ${ALLOWED[name] ?? (isValidSetting(name, true) ? "true or false" : "left out")}.`,
        );
    }
    return { text, saved, spellings };
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      const { message } = error as Error;
      this.problems.add(
        error instanceof StartError ? message : `Cannot save the settings in ${this.path} (${message}).`,
      );
    }
  }
}
