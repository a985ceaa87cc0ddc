import { pino } from "pino";
import { prettyFactory } from "pino-pretty";

const SECRETS = ["token", "device", "password", "connectionString"].flatMap((name) => [name, `*.${name}`]);
const MAX_UNREAD_BYTES = 1024 * 1024;

/** Lines of JSON, unless a person is reading. */
const format = process.stdout.isTTY ? prettyFactory({}) : (line: string) => line;

// A line that cannot be written is dropped. Pino's own stream would raise the error, and retry for ever at exit.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

function write(line: string): void {
  if (process.stdout.writableLength < MAX_UNREAD_BYTES) process.stdout.write(format(line));
}

export const log = pino({ base: undefined, redact: SECRETS }, { write });
