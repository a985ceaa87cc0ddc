import { type GameEvent, MAX_DETAIL } from "../protocol/packing.ts";
import { filled, type Slots } from "../protocol/slots.ts";
import { ByteReader, unzigzag } from "./bytes.ts";
import { CHUNK_LIMITS, ChunkHeader, DAMAGED, parseVersioned, ReplayError } from "./format.ts";
import {
  type eventRow,
  type RecordedFrame,
  type RecordedMap,
  type RecordedSeat,
  type Recording,
  type Row,
  SEAT_KINDS,
  seatFromRow,
  type seatRow,
} from "./recording.ts";

/** An event of a kind that this release does not have. */
const UNKNOWN = -1;

/** Each run is a gap, a count and a delta. */
type Track = number[];

function readColumn(bytes: ByteReader, slots: number): Track[] {
  const readStep = () => ({ gap: bytes.number(), delta: unzigzag(bytes.number()) });
  const common: ReturnType<typeof readStep>[] = [];
  for (let steps = bytes.number(); steps > 0; steps--) common.push(readStep());
  return Array.from({ length: slots }, () => {
    const track: Track = [];
    for (let runs = bytes.number(); runs > 0; runs--) {
      const code = bytes.number();
      const step = code < 4 ? readStep() : common[(code >>> 2) - 1];
      // A track changes at most once a tick.
      if (!step || runs > CHUNK_LIMITS.ticks) throw new ReplayError(DAMAGED);
      track.push(step.gap, code % 4 || bytes.number(), step.delta);
    }
    return track;
  });
}

function valueAt(track: Track, tick: number): number {
  let value = 0;
  for (let at = 0, left = tick; at < track.length && left >= 0; at += 3) {
    const [gap, count, delta] = [track[at] as number, track[at + 1] as number, track[at + 2] as number];
    value = (value + Math.imul(delta, gap === 0 ? count : Math.min(count, Math.floor(left / gap)))) | 0;
    left -= gap * count;
  }
  return value;
}

function readHeader(bytes: Uint8Array): ChunkHeader {
  let json: unknown;
  try {
    json = JSON.parse(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  } catch {
    throw new ReplayError(DAMAGED);
  }
  return parseVersioned(ChunkHeader, json);
}

/** One chunk of a replay, from which any tick can be read. It throws a ReplayError at bytes that are not one. */
export class Chunk {
  readonly header: ChunkHeader;
  readonly map: RecordedMap;
  private readonly recording: Recording<unknown>;
  /** By table, then by column and slot. The first column says whether a slot is filled. */
  private readonly tracks = new Map<string, Track[][]>();
  /** For each column of kinds, today's number for each recorded one. */
  private readonly numbers = new Map<string, Map<number, number | undefined>>();

  constructor(data: Uint8Array, recording: Recording<unknown>) {
    const bytes = new ByteReader(data);
    this.recording = recording;
    this.header = readHeader(bytes.block());
    const { map, tables, kinds } = this.header;
    const bitmap = bytes.block();
    const walls = new Uint8Array(map.width * map.height).map((_, cell) => ((bitmap[cell >> 3] ?? 0) >> (cell & 7)) & 1);
    this.map = { ...map, facts: map.facts, walls };
    if (tables.reduce((sum, { slots, columns }) => sum + slots * (columns.length + 1), 0) > CHUNK_LIMITS.tracks)
      throw new ReplayError(DAMAGED);
    for (const { name, slots, columns } of tables) {
      this.tracks.set(
        name,
        Array.from({ length: columns.length + 1 }, () => readColumn(bytes, slots)),
      );
    }
    for (const [column, today] of Object.entries({ ...SEAT_KINDS, ...recording.kinds })) {
      const names = new Map(Object.entries(today));
      this.numbers.set(
        column,
        new Map(Object.entries(kinds[column] ?? {}).map(([name, number]) => [number, names.get(name)])),
      );
    }
  }

  /** `index` counts ticks from the chunk's first. */
  frameAt(index: number): RecordedFrame {
    const { firstTick, level } = this.header;
    return { tick: firstTick + index, level, table: (name) => this.rowsAt(name, index) };
  }

  seatsAt(index: number): RecordedSeat[] {
    return filled(this.rowsAt<ReturnType<typeof seatRow>>("seats", index)).map(seatFromRow);
  }

  eventsAt(index: number): GameEvent[] {
    return filled(this.rowsAt<ReturnType<typeof eventRow>>("events", index))
      .filter(({ event }) => event !== UNKNOWN)
      .map(({ event: kind, cell, seat, detail }) => ({
        kind,
        cell,
        seat,
        detail: this.today(this.recording.details?.[kind] ?? "", detail & MAX_DETAIL),
      }));
  }

  private today(column: string, value: number): number {
    const numbers = this.numbers.get(column);
    return numbers ? (numbers.get(value) ?? (column === "event" ? UNKNOWN : 0)) : value;
  }

  private rowsAt<Item extends Row>(name: string, index: number): Slots<Item> {
    const { columns = [], flags = [] } = this.header.tables.find((table) => table.name === name) ?? {};
    const [isFilled = [], ...tracks] = this.tracks.get(name) ?? [];
    return isFilled.map((track, slot) => {
      if (valueAt(track, index) === 0) return undefined;
      const row: Row = {};
      for (const [place, column] of columns.entries()) {
        const value = valueAt(tracks[place]?.[slot] ?? [], index);
        row[column] = flags.includes(column) ? value !== 0 : this.today(column, value);
      }
      return row as Item;
    });
  }
}
