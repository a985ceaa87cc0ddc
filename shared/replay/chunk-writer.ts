// A track is one column of one slot, over time. It is stored as runs: "so many times, after so many ticks, add so much".

import { ByteWriter, zigzag } from "./bytes.ts";
import { CHUNK_LIMITS, type ChunkHeader, REPLAY_VERSION } from "./format.ts";
import type { FrameWriter, RecordedMap, Row } from "./recording.ts";

/** What is kept for each track: its open run, the tick of its last change, and the last run that it closed. */
const Open = { gap: 0, delta: 1, count: 2, changedAt: 3, lastRun: 4, size: 5 };
/** What is kept of a closed run. Each points to its track's run before it. */
const Closed = { gapAndCount: 0, delta: 1, before: 2, size: 3 };
/** A busy chunk ends early, which bounds a room's memory. */
const MAX_RUNS = 20_000;

function grown(array: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(Math.ceil(1.25 * length));
  larger.set(array);
  return larger;
}

interface Run {
  /** A delta and a gap, as one number. */
  step: number;
  count: number;
}
/** More than any gap. */
const GAPS = 1024;

function writeStep(bytes: ByteWriter, step: number): void {
  bytes.number(step % GAPS);
  bytes.number(Math.floor(step / GAPS));
}

/** Those that are worth a code of their own, the most used first. */
function commonSteps(tracks: readonly Run[][]): number[] {
  const uses = new Map<number, number>();
  for (const runs of tracks) for (const { step } of runs) uses.set(step, (uses.get(step) ?? 0) + 1);
  return [...uses]
    .filter(([, count]) => count > 3)
    .sort((a, b) => b[1] - a[1])
    .map(([step]) => step);
}

class Table {
  columns: string[] = [];
  flags: string[] = [];
  slots = 0;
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

/** Gathers the frames of one chunk. */
export class ChunkWriter implements FrameWriter {
  ticks = 0;
  private readonly tables = new Map<string, Table>();
  private closed: Int32Array = new Int32Array(1024 * Closed.size);
  /** Runs are numbered from 1. */
  private runs = 0;

  get isFull(): boolean {
    return this.ticks >= CHUNK_LIMITS.ticks || this.runs >= MAX_RUNS;
  }

  table<Item>(name: string, items: readonly (Item | undefined)[], rowOf: (item: Item) => Row): void {
    let table = this.tables.get(name);
    if (!table) {
      table = new Table();
      this.tables.set(name, table);
    }
    for (let slot = 0; slot < items.length || slot < table.slots; slot++) {
      const item = slot < items.length ? items[slot] : undefined;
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
    this.closed[to + Closed.before] = open[at + Open.lastRun] as number;
    open[at + Open.lastRun] = this.runs;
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
    return bytes.bytes;
  }

  private writeColumn(bytes: ByteWriter, { slots, width, open }: Table, column: number): void {
    const tracks = Array.from({ length: slots }, (_, slot) => this.runsOf(open, (slot * width + column) * Open.size));
    const common = commonSteps(tracks);
    bytes.number(common.length);
    for (const step of common) writeStep(bytes, step);
    const codes = new Map(common.map((step, index) => [step, index + 1]));
    for (const runs of tracks) {
      bytes.number(runs.length);
      for (const { step, count } of runs) {
        const code = codes.get(step) ?? 0;
        // The two low bits hold a small count.
        bytes.number(4 * code + (count < 4 ? count : 0));
        if (code === 0) writeStep(bytes, step);
        if (count >= 4) bytes.number(count);
      }
    }
  }

  private runsOf(open: Int32Array, at: number): Run[] {
    this.closeRun(open, at);
    const { closed } = this;
    const runs: Run[] = [];
    for (
      let from = (open[at + Open.lastRun] as number) * Closed.size;
      from > 0;
      from = (closed[from + Closed.before] as number) * Closed.size
    ) {
      const gapAndCount = closed[from + Closed.gapAndCount] as number;
      runs.push({
        step: zigzag(closed[from + Closed.delta] as number) * GAPS + (gapAndCount >> 16),
        count: gapAndCount & 0xffff,
      });
    }
    return runs.reverse();
  }
}
