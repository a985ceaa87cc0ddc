import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import writeFileAtomic from "write-file-atomic";
import { SECRET } from "../../shared/protocol/request.ts";

const folders = envPaths("nsnipes", { suffix: "" });

export const SETTINGS_FILE = join(folders.config, "nsnipes.json");
export const DATA_FOLDER = folders.data;

export const newSecret = (): string => randomBytes(16).toString("hex");

/** It is not among the settings, which people share and copy between machines. */
export function deviceSecret(folder: string): string {
  const file = join(folder, "device");
  const secret = newSecret();
  try {
    const kept = existsSync(file) ? readFileSync(file, "utf8") : "";
    if (SECRET.test(kept)) return kept;
    mkdirSync(folder, { recursive: true });
    writeFileAtomic.sync(file, secret, { mode: 0o600 });
  } catch {
    // With a read-only home, all that is lost is the way back to a seat after a restart.
  }
  return secret;
}
