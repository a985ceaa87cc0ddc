import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Other tests share the processor, so its load must not decide who gets in. */
export const LOOPBACK = { HOST: "127.0.0.1", PORT: "0", MAX_LOAD_PERCENT: "100" };

/** For crowds that all come from 127.0.0.1. */
export const UNLIMITED = {
  MAX_ROOMS: "100000",
  MAX_CONNECTIONS: "100000",
  GAMES_PER_ADDRESS: "100000",
  CONNECTIONS_PER_ADDRESS: "100000",
  REQUESTS_PER_MINUTE: "100000",
  WRONG_IDS_PER_MINUTE: "100000",
};

const folders: string[] = [];

export function removeTemporaryFolders(): void {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}
process.once("exit", removeTemporaryFolders);

/** It lasts at least as long as the tests of this file. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "nsnipes-"));
  folders.push(folder);
  return folder;
}
