import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { ReplayStatus } from "../../shared/protocol/state.ts";
import type { FinishedChunk } from "../../shared/replay/recorder.ts";
import { causeOf } from "../common/errors.ts";
import { log } from "../common/log.ts";
import type { Database } from "../database/database.ts";
import { addChunk, findReplay, type NewChunk, RETRIED_CHUNKS } from "./tables.ts";

const RETRY_MS = 500;
/** Each column has statistics of its own, which smaller blocks follow better. */
const SMALL_BLOCKS = { memLevel: 5 };
/** While the database is down, so many chunks wait for it: some 30 MB. Later ones are left out of their replays. */
const MAX_WAITING = 2000;

/** Stores the chunks of this process's replays, in order. */
export class ReplayWriter {
  private readonly database: Database;
  private readonly maxBytes: number;
  private readonly waiting: Promise<NewChunk>[] = [];
  private writing: Promise<void> | undefined;
  private isStopped = false;

  constructor(database: Database, maxBytes: number) {
    this.database = database;
    this.maxBytes = maxBytes;
  }

  add(about: Pick<NewChunk, "replay" | "gameId" | "round">, { summary, bytes }: FinishedChunk): void {
    if (this.waiting.length >= MAX_WAITING) return;
    this.waiting.push(
      promisify(gzip)(bytes, SMALL_BLOCKS).then((data) => ({ ...about, key: randomUUID(), summary, data })),
    );
    this.writing ??= this.writeAll();
  }

  /** Resolves once everything that was added has been written. */
  async flush(): Promise<void> {
    await this.writing;
  }

  /** Once its chunks are written. Nothing, if it has been removed or never had any. */
  async outcomeOf(id: string): Promise<ReplayStatus | undefined> {
    await this.flush();
    const { status, chunks = 0 } = (await findReplay(this.database.sql, id)) ?? {};
    return chunks > 0 ? "stored" : status === "refused" ? status : undefined;
  }

  stop(): void {
    this.isStopped = true;
  }

  private async writeAll(): Promise<void> {
    for (let isFailing = false; this.waiting.length > 0; ) {
      const chunks = await Promise.all(this.waiting.slice(0, RETRIED_CHUNKS));
      if (this.isStopped) break;
      try {
        await this.database.write(async (sql) => {
          for (const chunk of chunks) await addChunk(sql, chunk, this.maxBytes);
        });
        this.waiting.splice(0, chunks.length);
        isFailing = false;
      } catch (error) {
        if (!isFailing) log.warn({ cause: causeOf(error) }, "Replays could not be saved. Trying again.");
        isFailing = true;
        await sleep(RETRY_MS);
      }
    }
    this.writing = undefined;
  }
}
