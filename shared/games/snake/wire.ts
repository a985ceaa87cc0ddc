import { type SchemaType, schema, t } from "@colyseus/schema";
import type { Cell } from "../../grid/grid.ts";
import type { Heading } from "../../grid/heading.ts";
import { type CourseForm, publishSlots } from "../../protocol/slots.ts";
import { MatchState, readRules, readTick, writeTick } from "../../protocol/state.ts";
import { mirror } from "../../protocol/sync.ts";
import { NO_COURSE } from "../../protocol/trajectory.ts";
import { bodyOf } from "./segments.ts";
import { isMoving } from "./step.ts";
import { buildWalls, type Field, type Leg, newSnake, optionsOf, type Snake, ticksPerStep } from "./world.ts";

const SnakeEntry = schema(
  {
    isAlive: t.boolean(),
    since: t.number(),
    /** Its steps less the field's, which stays the same for as long as it moves. */
    lead: t.number(),
    length: t.number(),
    fruit: t.number(),
    hasLeft: t.boolean(),
    isAway: t.boolean(),
  },
  "Snake",
);

export const SnakeState = MatchState.extend(
  { startsAt: t.number(), snakes: t.map(SnakeEntry), legs: t.map("uint32"), fruit: t.map("uint16") },
  "SnakeField",
);
export type SnakeState = SchemaType<typeof SnakeState>;

/** From the top: the start's low 17 bits, seat (3), heading (2), origin plus one (10). */
const START_BITS = 17;

const LEG: CourseForm<Field, Leg> = {
  fresh: ({ start, seat, heading, origin }) => ((start << 15) | (seat << 12) | (heading << 9) | (origin + 1)) >>> 0,
  holds: () => false,
};

/** A leg starts at most a few steps after the snake's present one. */
function readLeg(packed: number, snakes: readonly Snake[]): Leg | undefined {
  if (packed === NO_COURSE) return undefined;
  const seat = (packed >>> 12) & 7;
  const latest = (snakes.find((snake) => snake.seat === seat)?.steps ?? 0) + 8;
  const start = latest - ((latest - (packed >>> 15)) & (2 ** START_BITS - 1));
  return { seat, origin: (packed & 0x3ff) - 1, heading: ((packed >>> 9) & 6) as Heading, start };
}

const FRUIT: CourseForm<Field, { cell: Cell }> = { fresh: ({ cell }) => cell, holds: () => false };

const stepsSoFar = (field: Field, snake: Snake): number =>
  isMoving(field, snake) ? Math.floor(field.tick / ticksPerStep(field.options)) : 0;

export function publish(field: Field, state: SnakeState): void {
  writeTick(state, field.tick);
  state.startsAt = field.startsAt;
  mirror(
    state.snakes,
    field.snakes,
    ({ seat }) => seat,
    SnakeEntry,
    (entry, snake) => {
      const { isAlive, since, length, fruit, hasLeft, isAway } = snake;
      Object.assign(entry, {
        isAlive,
        since,
        length,
        fruit,
        hasLeft,
        isAway,
        lead: snake.steps - stepsSoFar(field, snake),
      });
    },
  );
  publishSlots(field, field.legs, state.legs, LEG);
  // No fruit grows on cell 0, which is wall, so that stands for none.
  publishSlots(
    field,
    field.fruit.map((cell) => (cell ? { cell } : undefined)),
    state.fruit,
    FRUIT,
  );
}

export function read(state: SnakeState, previous?: Field): Field {
  const options = optionsOf(readRules(state));
  const walls = previous?.walls ?? buildWalls(options);
  const field: Field = {
    tick: readTick(state),
    level: 1,
    options,
    startsAt: state.startsAt,
    walls,
    snakes: [],
    legs: [],
    fruit: [],
  };
  for (const [seat, entry] of state.snakes) {
    const { lead, ...figures } = entry.toJSON();
    const snake = { ...newSnake(Number(seat)), ...figures };
    field.snakes.push({ ...snake, steps: lead + stepsSoFar(field, snake) });
  }
  field.legs = [...state.legs.values()].map((packed) => readLeg(packed, field.snakes));
  field.fruit = [...state.fruit.values()].map((cell) => cell || undefined);
  for (const snake of field.snakes) snake.body = bodyOf(field, snake);
  return field;
}
