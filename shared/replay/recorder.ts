import type { GameEvent } from "../protocol/packing.ts";
import { ChunkWriter } from "./chunk-writer.ts";
import type { ChunkSummary } from "./format.ts";
import {
  eventRow,
  itself,
  type RecordedMap,
  type RecordedSeat,
  type Recording,
  SEAT_KINDS,
  seatRow,
} from "./recording.ts";

const MARKS_PER_CHUNK = 16;

export interface FinishedChunk {
  summary: ChunkSummary;
  bytes: Uint8Array;
}

interface OpenChunk {
  firstTick: number;
  level: number;
  map: RecordedMap;
  marks: ChunkSummary["marks"];
}

/** Records one round, and hands over each chunk as it ends. */
export class Recorder<S extends { tick: number; level: number }> {
  private readonly recording: Recording<S>;
  private readonly onChunk: (chunk: FinishedChunk) => void;
  private readonly writer = new ChunkWriter();
  private chunk: OpenChunk | undefined;
  private lastTick = -1;

  constructor(recording: Recording<S>, onChunk: (chunk: FinishedChunk) => void) {
    this.recording = recording;
    this.onChunk = onChunk;
  }

  /** Call it after every tick, with that tick's events. */
  record(snapshot: S, events: readonly GameEvent[], seats: readonly RecordedSeat[]): void {
    const { recording, writer } = this;
    const { tick, level } = snapshot;
    // A world that is over stands still.
    if (tick === this.lastTick) return;
    this.lastTick = tick;
    // A chunk has one map.
    if (writer.isFull || this.chunk?.level !== level) this.flush();
    this.chunk ??= { firstTick: tick, level, map: recording.mapOf(snapshot), marks: [] };
    const { marks } = this.chunk;
    recording.record(snapshot, writer);
    writer.table("seats", seats, seatRow, itself);
    writer.table("events", events, eventRow);
    for (const { kind } of events) {
      const mark = recording.marks[kind];
      if (mark && marks.length < MARKS_PER_CHUNK) marks.push([mark, writer.ticks]);
    }
    writer.endFrame();
  }

  /** Ends the chunk that is open, if there is one. */
  flush(): void {
    if (!this.chunk) return;
    const { writer } = this;
    const { firstTick, level, map, marks } = this.chunk;
    this.chunk = undefined;
    const kinds = { ...SEAT_KINDS, ...this.recording.kinds };
    this.onChunk({
      summary: { ticks: writer.ticks, level, marks },
      bytes: writer.finish({ firstTick, level, kinds }, map),
    });
  }
}
