import { GAME_NAMES, GAMES, type GameName } from "../../shared/games/index.ts";
import type { Game, Snapshot } from "../../shared/match/game.ts";
import { minBy } from "../../shared/min-by.ts";
import { Chunk } from "../../shared/replay/chunk.ts";
import {
  CHUNK_LIMITS,
  DAMAGED,
  parseVersioned,
  ReplayError,
  ReplayIndex,
  TOO_NEW,
} from "../../shared/replay/format.ts";
import type { RecordedFrame, RecordedMap } from "../../shared/replay/recording.ts";
import type { Platform } from "../platform/platform.ts";
import { request, unreachable } from "./api.ts";

/** So many chunks stay unpacked, and so many after the one that is shown are fetched ahead. */
const KEPT_CHUNKS = 3;
const READ_AHEAD = 300;
const RETRY_MS = 2000;

type ReplayPlatform = Pick<Platform, "server" | "headers" | "now">;

/** Stops at the limit, so that damage cannot use up the memory. */
export async function unpack(data: Blob): Promise<Uint8Array> {
  let bytes = 0;
  const limit = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array>({
    transform(part, controller) {
      bytes += part.length;
      if (bytes > CHUNK_LIMITS.bytes) controller.error();
      else controller.enqueue(part);
    },
  });
  const stream = data.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw new ReplayError(DAMAGED);
  }
}

/** A replay on a server. Its chunks are fetched as they are needed. A position counts ticks from its start. */
export class Replay {
  readonly id: string;
  readonly index: ReplayIndex;
  readonly gameName: GameName;
  readonly ticks: number;
  /** The position at which each chunk starts. */
  readonly starts: number[] = [];
  /** Why the last chunk that was asked for could not be had. Only a ReplayError is final. */
  problem: Error | undefined;
  private readonly platform: ReplayPlatform;
  private readonly packed = new Map<number, Promise<Blob>>();
  private readonly unpacked = new Map<number, Chunk>();
  private readonly loading = new Set<number>();
  private isReadingAhead = false;
  private retryAt = Number.NEGATIVE_INFINITY;
  private opened: { map: RecordedMap; key: string; play(frame: RecordedFrame): Snapshot } | undefined;

  /** Opening a replay keeps it on the server for good. Peeking does not. */
  static async open(platform: ReplayPlatform, id: string, isPeek = false): Promise<Replay> {
    const response = await request(platform, `/api/replays/${encodeURIComponent(id)}${isPeek ? "?peek" : ""}`);
    return new Replay(platform, id, parseVersioned(ReplayIndex, await response.json().catch(() => undefined)));
  }

  private constructor(platform: ReplayPlatform, id: string, index: ReplayIndex) {
    const gameName = GAME_NAMES.find((name) => name === index.round.game);
    if (!gameName || !Object.hasOwn(GAMES[gameName].setup.modes, index.round.mode)) throw new ReplayError(TOO_NEW);
    this.platform = platform;
    this.id = id;
    this.index = index;
    this.gameName = gameName;
    this.ticks = index.chunks.reduce((start, { ticks }) => {
      this.starts.push(start);
      return start + ticks;
    }, 0);
  }

  get game(): Game {
    return GAMES[this.gameName];
  }

  /** Where each level starts. */
  get levels(): { level: number; position: number }[] {
    return this.index.chunks.flatMap(({ level }, place, chunks) =>
      level === chunks[place - 1]?.level ? [] : { level, position: this.starts[place] ?? 0 },
    );
  }

  /** The chunk that holds a position, and the tick within it. If it is not here yet, it is sent for. */
  at(position: number): { chunk: Chunk; index: number } | undefined {
    const place = this.chunkIndexAt(position);
    for (const wanted of [place, place + 1]) {
      if (
        wanted < this.starts.length &&
        !this.unpacked.has(wanted) &&
        !this.loading.has(wanted) &&
        this.platform.now() >= this.retryAt
      )
        this.load(wanted).catch((error) => this.fail(error));
    }
    const chunk = this.unpacked.get(place);
    return chunk && { chunk, index: position - (this.starts[place] ?? 0) };
  }

  /** Resolves once `at` has an answer for that position. */
  async reach(position: number): Promise<void> {
    if (!this.unpacked.has(this.chunkIndexAt(position))) await this.load(this.chunkIndexAt(position));
  }

  /** Fetches one more of the chunks that follow, so that seeking seldom waits for the network. */
  readAhead(position: number): void {
    const first = this.chunkIndexAt(position);
    const place = this.starts.findIndex(
      (_, place) => place > first && place <= first + READ_AHEAD && !this.packed.has(place),
    );
    if (place < 0 || this.isReadingAhead || this.loading.size > 0 || this.platform.now() < this.retryAt) return;
    this.isReadingAhead = true;
    this.fetch(place)
      .catch((error) => this.fail(error))
      .finally(() => (this.isReadingAhead = false));
  }

  /** Snapshots of one level share their maze, from chunk to chunk, until `forgetMaze`. */
  snapshotOf(chunk: Chunk, index: number): Snapshot {
    if (this.opened?.map !== chunk.map) {
      const key = JSON.stringify(chunk.header.map);
      const play = this.opened?.key === key ? this.opened.play : this.game.recording.open(chunk.map, this.index.round);
      this.opened = { map: chunk.map, key, play };
    }
    return this.opened.play(chunk.frameAt(index));
  }

  forgetMaze(): void {
    this.opened = undefined;
  }

  private chunkIndexAt(position: number): number {
    return Math.max(
      0,
      this.starts.findLastIndex((start) => start <= position),
    );
  }

  private fail(error: Error): void {
    this.problem = error;
    this.retryAt = this.platform.now() + RETRY_MS;
  }

  private fetch(place: number): Promise<Blob> {
    const data =
      this.packed.get(place) ??
      request(this.platform, `/api/replays/${this.id}/${place}`).then((response) =>
        response.blob().catch((error) => Promise.reject(unreachable(this.platform, error))),
      );
    this.packed.set(place, data);
    data.catch(() => this.packed.delete(place));
    return data;
  }

  async chunk(place: number): Promise<Chunk> {
    const chunk = new Chunk(await unpack(await this.fetch(place)), this.game.recording);
    if (chunk.header.ticks !== this.index.chunks[place]?.ticks) throw new ReplayError(DAMAGED);
    return chunk;
  }

  private async load(place: number): Promise<void> {
    this.loading.add(place);
    try {
      const chunk = await this.chunk(place);
      this.unpacked.set(place, chunk);
      const farthest = minBy([...this.unpacked.keys()], (other) => -Math.abs(other - place));
      if (this.unpacked.size > KEPT_CHUNKS) this.unpacked.delete(farthest as number);
      if (!(this.problem instanceof ReplayError)) this.problem = undefined;
    } finally {
      this.loading.delete(place);
    }
  }
}
