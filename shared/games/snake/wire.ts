import { type SchemaType, schema, t } from "@colyseus/schema";
import type { Cell } from "../../grid/grid.ts";
import type { Heading } from "../../grid/heading.ts";
import { inBits, NO_TRAJECTORY, SEAT_BITS } from "../../protocol/packing.ts";
import { readSlots, SlotPage, syncSlots, type TrajectoryCodec } from "../../protocol/slot-pages.ts";
import { readGameSettings, WorldState } from "../../protocol/state.ts";
import { syncMap } from "../../protocol/sync.ts";
import { bodyOf } from "./segments.ts";
import { isMoving } from "./step.ts";
import { buildWalls, FIELD, type Field, newSnake, optionsOf, type Segment, type Snake, ticksPerStep } from "./world.ts";

const SnakeEntry = schema(
  {
    isAlive: t.boolean(),
    since: t.number(),
    /** Its step count minus the field's. That is constant while it moves, so it is rarely sent. */
    lead: t.number(),
    length: t.number(),
    fruit: t.number(),
    hasLeft: t.boolean(),
    isAway: t.boolean(),
  },
  "Snake",
);

export const SnakeState = WorldState.extend(
  { startsAt: t.number(), snakes: t.map(SnakeEntry), segments: t.array(SlotPage), fruit: t.array(SlotPage) },
  "SnakeField",
);
export type SnakeState = SchemaType<typeof SnakeState>;

/** From the top: the start's low 17 bits, seat (3), heading (2), origin plus one (10). */
const START_BITS = 17;

const SEGMENT_CODEC: TrajectoryCodec<Field, Segment> = {
  encode: ({ start, seat, heading, origin }) =>
    (start << 15) | (inBits(seat, SEAT_BITS) << 12) | (inBits(heading / 2, 2) << 10) | inBits(origin + 1, 10),
  isStillValid: () => false,
};

/** A segment starts at most a few steps after the snake's present one. */
function readSegment(packed: number, snakes: readonly Snake[]): Segment | undefined {
  if (packed === NO_TRAJECTORY) return undefined;
  const seat = (packed >>> 12) & 7;
  const latest = (snakes.find((snake) => snake.seat === seat)?.steps ?? 0) + 8;
  const start = latest - ((latest - (packed >>> 15)) & (2 ** START_BITS - 1));
  return { seat, origin: (packed & 0x3ff) - 1, heading: ((packed >>> 9) & 6) as Heading, start };
}

const FRUIT_CODEC: TrajectoryCodec<Field, { cell: Cell }> = { encode: ({ cell }) => cell, isStillValid: () => false };

const stepsSoFar = (field: Field, snake: Snake): number =>
  isMoving(field, snake) ? Math.floor(field.tick / ticksPerStep(field.options)) : 0;

export function publish(field: Field, state: SnakeState): void {
  state.startsAt = field.startsAt;
  syncMap(
    state.snakes,
    field.snakes,
    ({ seat }) => seat,
    SnakeEntry,
    (snake) => {
      const { isAlive, since, length, fruit, hasLeft, isAway } = snake;
      const lead = snake.steps - stepsSoFar(field, snake);
      return { isAlive, since, length, fruit, hasLeft, isAway, lead };
    },
  );
  syncSlots(field, field.segments, state.segments, SEGMENT_CODEC);
  // No fruit grows on cell 0, which is wall, so that stands for none.
  syncSlots(
    field,
    field.fruit.map((cell) => (cell ? { cell } : undefined)),
    state.fruit,
    FRUIT_CODEC,
  );
}

export function read(state: SnakeState, tick: number, previous?: Field): Field {
  const options = optionsOf(readGameSettings(state));
  const walls = previous?.walls ?? buildWalls(options);
  const field: Field = {
    tick,
    level: 1,
    options,
    startsAt: state.startsAt,
    grid: FIELD,
    walls,
    snakes: [],
    segments: [],
    fruit: [],
  };
  for (const [seat, entry] of state.snakes) {
    const { lead, ...fields } = entry.toJSON();
    const snake = { ...newSnake(Number(seat)), ...fields };
    field.snakes.push({ ...snake, steps: lead + stepsSoFar(field, snake) });
  }
  field.segments = readSlots(state.segments).map((packed) => readSegment(packed, field.snakes));
  field.fruit = readSlots(state.fruit).map((cell) => cell || undefined);
  for (const snake of field.snakes) snake.body = bodyOf(field, snake);
  return field;
}
