import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { readSettings } from "../scenes/settings.ts";
import { StartError } from "./exit-handler.ts";

type Saved = Record<string, unknown>;

const plainly = (value: unknown): string => String(value).trim().toLowerCase();

/** `nsnipes.json`, which a person may edit too, even while the game runs. */
export class SettingsFile {
  /** To be told once the terminal is the player's again. */
  readonly problems = new Set<string>();
  private readonly path: string;
  private saved: Saved;

  constructor(path: string) {
    this.path = path;
    this.saved = this.read();
    const understood: Saved = readSettings(this.saved);
    for (const [name, value] of Object.entries(this.saved)) {
      if (plainly(value) !== plainly(understood[name])) {
        this.problems.add(`In ${path}, "${name}" cannot be ${JSON.stringify(value)}, so it was ignored.`);
      }
    }
  }

  load(): Saved {
    this.attempt(() => (this.saved = this.read()));
    return this.saved;
  }

  /** Writes only what changed, so that the rest stays as a person typed it. */
  save(settings: object): void {
    this.attempt(() => {
      const saved = this.read();
      const understood: Saved = readSettings(saved);
      const changes = Object.entries(settings).filter(([name, value]) => !isDeepStrictEqual(value, understood[name]));
      if (changes.length === 0) return;
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileAtomic.sync(this.path, `${JSON.stringify({ ...saved, ...Object.fromEntries(changes) }, null, 2)}\n`);
    });
  }

  private read(): Saved {
    try {
      const text = existsSync(this.path) ? new TextDecoder().decode(readFileSync(this.path)) : "";
      const saved: unknown = JSON.parse(text.trim() || "{}");
      if (typeof saved !== "object" || !saved || Array.isArray(saved)) throw new Error("It is not a JSON object");
      return saved as Saved;
    } catch (error) {
      throw new StartError(
        `Cannot read the settings in ${this.path} (${(error as Error).message}).\n` +
          "The file is untouched. Correct it, as JSON in UTF-8, or delete it to start afresh.",
      );
    }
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
