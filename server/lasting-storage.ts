import { statSync } from "node:fs";
import type { Config } from "./config.ts";
import { SetupError } from "./errors.ts";

/** Each of these platforms sets its variable, and keeps only what is on a mounted volume. */
const WITH_VOLUMES = { RENDER: "Render", FLY_APP_NAME: "Fly", RAILWAY_PROJECT_ID: "Railway" };

function isOnVolume(folder: string): boolean {
  const device = statSync(folder, { throwIfNoEntry: false })?.dev;
  return device !== undefined && device !== statSync(".").dev;
}

/** A server that keeps its scores on a disk that gets wiped would seem to work, until the next restart. */
export function requireLastingStorage({ DATABASE_URL, DATA_DIR }: Config, environment: NodeJS.ProcessEnv): void {
  if (DATABASE_URL) return;
  if (environment.DYNO) {
    throw new SetupError("DATABASE_URL: must be set on Heroku and Dokku, which wipe the disk and every score on it.");
  }
  const platform = Object.entries(WITH_VOLUMES).find(([variable]) => environment[variable])?.[1];
  if (platform && !isOnVolume(DATA_DIR)) {
    throw new SetupError(`DATA_DIR: must be a mounted volume, as ${platform} wipes all else. Or set DATABASE_URL.`);
  }
}
