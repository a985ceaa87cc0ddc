import { type Cell, colsTo, type Grid, ROW_COLS, rowsTo } from "../../shared/grid/grid.ts";
import type { Platform, Tune } from "../platform/platform.ts";

/** A PC speaker: one voice, which the most important sound gets. */
export class Speaker {
  private readonly platform: Platform;
  private readonly volume: () => number;
  private playing = { rank: 0, until: Number.NEGATIVE_INFINITY };

  constructor(platform: Platform, volume: () => number) {
    this.platform = platform;
    this.volume = volume;
  }

  play({ tune, loudness }: Sound): void {
    const now = this.platform.now();
    // A far explosion must not drown your own shot.
    const rank = tune.rank * loudness;
    const volume = this.volume() * loudness;
    if (volume <= 0 || (now < this.playing.until && rank < this.playing.rank)) return;
    this.playing = { rank, until: now + tune.notes.length * tune.noteMs };
    this.platform.beep?.(tune, volume);
  }
}

/** Beyond this, in columns as the screen shows them, nothing is heard. */
const EARSHOT_COLS = 80;

/** From 0 to 1. */
export function loudnessOf(grid: Grid, listener: Cell, source: Cell): number {
  const cols = Math.hypot(colsTo(grid, listener, source), ROW_COLS * rowsTo(grid, listener, source));
  return Math.max(0, 1 - cols / EARSHOT_COLS);
}

export interface Sound {
  tune: Tune;
  /** From 0 to 1. */
  loudness: number;
}

export const JOINING: Sound = { tune: { notes: [660, 880], noteMs: 90, rank: 3 }, loudness: 1 };

export const CHAT: Sound = { tune: { notes: [1200, 1500], noteMs: 40, rank: 3 }, loudness: 1 };
