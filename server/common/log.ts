import { pino } from "pino";
import pretty from "pino-pretty";

const SECRETS = ["token", "device", "password", "connectionString"].flatMap((name) => [name, `*.${name}`]);

/** Lines of JSON, unless a person is reading. */
export const log = pino(
  { base: undefined, redact: SECRETS },
  process.stdout.isTTY ? pretty({ sync: true }) : undefined,
);
