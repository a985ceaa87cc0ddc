import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const LOOPBACK = { HOST: "127.0.0.1", PORT: "0" };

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
process.once("exit", () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** It lasts until this process exits. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "nsnipes-"));
  folders.push(folder);
  return folder;
}
