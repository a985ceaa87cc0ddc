// A track is one column of one slot, over time. It is stored as runs: "so many times, after so many ticks, add so much".

import { ByteWriter, zigzag } from "./bytes.ts";
import { CHUNK_LIMITS, type ChunkHeader, REPLAY_VERSION } from "./format.ts";
import type { FrameWriter, RecordedMap, Row } from "./recording.ts";

/** What is kept for each track: its open run, the tick of its last change, and where its closed runs are. */
const Open = { gap: 0, delta: 1, count: 2, changedAt: 3, firstRun: 4, lastRun: 5, size: 6 };
/** What is kept of a closed run. Each points to its track's next, or to 0. */
const Closed = { gapAndCount: 0, delta: 1, next: 2, size: 3 };
/** A busy chunk ends early, which bounds a room's memory. */
const MAX_RUNS = 20_000;

function grown(array: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(Math.ceil(1.25 * length));
  larger.set(array);
  return larger;
}

/** More than any gap. A step is a delta and a gap, as one number. */
const GAPS = 1024;

function writeStep(bytes: ByteWriter, step: number): void {
  bytes.number(step % GAPS);
  bytes.number(Math.floor(step / GAPS));
}

/** Those that are worth a code of their own, the most used first. */
function commonSteps(uses: ReadonlyMap<number, number>): number[] {
  return [...uses]
    .filter(([, count]) => count > 3)
    .sort((a, b) => b[1] - a[1])
    .map(([step]) => step);
}

class Table {
  columns: string[] = [];
  flags: string[] = [];
  slots = 0;
  readonly versions: unknown[] = [];
  /** By slot: whether it is filled, and then each column. */
  values: Int32Array = new Int32Array(0);
  open: Int32Array = new Int32Array(0);

  get width(): number {
    return this.columns.length + 1;
  }

  makeRoom(slot: number, row: Row): void {
    if (this.slots === 0) {
      this.columns = Object.keys(row);
      this.flags = this.columns.filter((column) => typeof row[column] === "boolean");
    }
    this.slots = slot + 1;
    const tracks = this.slots * this.width;
    if (tracks <= this.values.length) return;
    this.values = grown(this.values, tracks);
    this.open = grown(this.open, this.values.length * Open.size);
  }
}

/** Gathers the frames of one chunk after another. It is reused, since only a full collection frees its arrays. */
export class ChunkWriter implements FrameWriter {
  ticks = 0;
  private readonly tables = new Map<string, Table>();
  private closed: Int32Array = new Int32Array(1024 * Closed.size);
  /** Runs are numbered from 1. */
  private runs = 0;

  get isFull(): boolean {
    return this.ticks >= CHUNK_LIMITS.ticks || this.runs >= MAX_RUNS;
  }

  table<Item>(
    name: string,
    items: readonly (Item | undefined)[],
    rowOf: (item: Item) => Row,
    versionOf?: (item: Item) => unknown,
  ): void {
    let table = this.tables.get(name);
    if (!table) {
      table = new Table();
      this.tables.set(name, table);
    }
    for (let slot = 0; slot < items.length || slot < table.slots; slot++) {
      const item = slot < items.length ? items[slot] : undefined;
      if (versionOf) {
        const version = item && versionOf(item);
        if (version === table.versions[slot]) continue;
        table.versions[slot] = version;
      }
      if (item === undefined) {
        if (slot < table.slots) this.set(table, slot * table.width, 0);
        continue;
      }
      const row = rowOf(item);
      if (slot >= table.slots) table.makeRoom(slot, row);
      let track = slot * table.width;
      this.set(table, track, 1);
      for (const column in row) this.set(table, ++track, (row[column] as number) | 0);
    }
  }

  endFrame(): void {
    this.ticks++;
  }

  private set(table: Table, track: number, value: number): void {
    if (table.values[track] !== value) this.change(table, track, value);
  }

  private change({ values, open }: Table, track: number, value: number): void {
    const at = track * Open.size;
    const gap = this.ticks - (open[at + Open.changedAt] as number);
    const delta = (value - (values[track] as number)) | 0;
    if (gap !== open[at + Open.gap] || delta !== open[at + Open.delta]) this.closeRun(open, at);
    values[track] = value;
    open[at + Open.gap] = gap;
    open[at + Open.delta] = delta;
    open[at + Open.count] = (open[at + Open.count] as number) + 1;
    open[at + Open.changedAt] = this.ticks;
  }

  private closeRun(open: Int32Array, at: number): void {
    const count = open[at + Open.count] as number;
    if (count === 0) return;
    const to = ++this.runs * Closed.size;
    if (to + Closed.size > this.closed.length) this.closed = grown(this.closed, to + Closed.size);
    this.closed[to + Closed.gapAndCount] = ((open[at + Open.gap] as number) << 16) | count;
    this.closed[to + Closed.delta] = open[at + Open.delta] as number;
    this.closed[to + Closed.next] = 0;
    const last = open[at + Open.lastRun] as number;
    if (last === 0) open[at + Open.firstRun] = to;
    else this.closed[last + Closed.next] = to;
    open[at + Open.lastRun] = to;
    open[at + Open.count] = 0;
  }

  finish(
    about: Pick<ChunkHeader, "firstTick" | "level" | "kinds">,
    { walls, width, height, facts }: RecordedMap,
  ): Uint8Array {
    const tables = [...this.tables].map(([name, { slots, columns, flags }]) => ({ name, slots, columns, flags }));
    const header: ChunkHeader = {
      version: REPLAY_VERSION,
      ...about,
      ticks: this.ticks,
      map: { width, height, facts },
      tables,
    };
    const bitmap = new Uint8Array(Math.ceil(walls.length / 8));
    for (let cell = 0; cell < walls.length; cell++)
      if (walls[cell]) bitmap[cell >> 3] = (bitmap[cell >> 3] as number) | (1 << (cell & 7));
    const bytes = new ByteWriter();
    bytes.block(Array.from(JSON.stringify(header), (character) => character.charCodeAt(0)));
    bytes.block(bitmap);
    for (const table of this.tables.values())
      for (let column = 0; column < table.width; column++) this.writeColumn(bytes, table, column);
    this.tables.clear();
    this.ticks = 0;
    this.runs = 0;
    return bytes.bytes;
  }

  private writeColumn(bytes: ByteWriter, { slots, width, open }: Table, column: number): void {
    const tracks = Array.from({ length: slots }, (_, slot) => (slot * width + column) * Open.size);
    const uses = new Map<number, number>();
    const lengths = tracks.map((at) => {
      this.closeRun(open, at);
      let length = 0;
      for (let run = open[at + Open.firstRun] as number; run > 0; run = this.after(run), length++) {
        const step = this.stepOf(run);
        uses.set(step, (uses.get(step) ?? 0) + 1);
      }
      return length;
    });
    const common = commonSteps(uses);
    bytes.number(common.length);
    for (const step of common) writeStep(bytes, step);
    const codes = new Map(common.map((step, index) => [step, index + 1]));
    for (const [slot, at] of tracks.entries()) {
      bytes.number(lengths[slot] as number);
      for (let run = open[at + Open.firstRun] as number; run > 0; run = this.after(run))
        this.writeRun(bytes, run, codes);
    }
  }

  private writeRun(bytes: ByteWriter, run: number, codes: ReadonlyMap<number, number>): void {
    const step = this.stepOf(run);
    const count = (this.closed[run + Closed.gapAndCount] as number) & 0xffff;
    const code = codes.get(step) ?? 0;
    // The two low bits hold a small count.
    bytes.number(4 * code + (count < 4 ? count : 0));
    if (code === 0) writeStep(bytes, step);
    if (count >= 4) bytes.number(count);
  }

  private after(run: number): number {
    return this.closed[run + Closed.next] as number;
  }

  private stepOf(run: number): number {
    const { closed } = this;
    return zigzag(closed[run + Closed.delta] as number) * GAPS + ((closed[run + Closed.gapAndCount] as number) >> 16);
  }
}
