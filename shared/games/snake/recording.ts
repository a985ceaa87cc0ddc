import * as v from "valibot";
import type { Cell } from "../../grid/grid.ts";
import { filled } from "../../protocol/slots.ts";
import { parseRecorded } from "../../replay/format.ts";
import type { Recording } from "../../replay/recording.ts";
import { bodyOf } from "./segments.ts";
import { EventKind, type Field, newSnake, optionsOf, type Segment, type Snake } from "./world.ts";

const Facts = v.object({ options: v.record(v.string(), v.number()) });

const startRow = ({ startsAt }: Field) => ({ startsAt });
const snakeRow = ({ seat, isAlive, since, steps, length, fruit, hasLeft, isAway }: Snake) => ({
  seat,
  isAlive,
  since,
  steps,
  length,
  fruit,
  hasLeft,
  isAway,
});
const segmentRow = ({ seat, origin, heading, start }: Segment) => ({ seat, origin, heading, start });
const fruitRow = (cell: Cell) => ({ cell });

/** A snake's segments are its moves, so they are recorded as they are. */
export const recording: Recording<Field> = {
  kinds: { event: EventKind },
  marks: { [EventKind.crashed]: "death" },
  mapOf: ({ grid, walls, options }) => ({ ...grid, walls, facts: { options } }),

  record(field, frame) {
    frame.table("start", [field], startRow);
    frame.table("snakes", field.snakes, snakeRow);
    frame.table("segments", field.segments, segmentRow);
    frame.table("fruit", field.fruit, fruitRow);
  },

  open({ width, height, walls, facts }, round) {
    const options = optionsOf({ ...round, ...parseRecorded(Facts, facts) });
    return (frame) => {
      const field: Field = {
        tick: frame.tick,
        level: 1,
        options,
        startsAt: frame.table<ReturnType<typeof startRow>>("start")[0]?.startsAt ?? 0,
        grid: { width, height },
        walls,
        snakes: filled(frame.table<ReturnType<typeof snakeRow>>("snakes")).map((row) => ({
          ...newSnake(row.seat),
          ...row,
          length: Math.min(row.length, walls.length),
        })),
        segments: frame.table<ReturnType<typeof segmentRow>>("segments"),
        fruit: frame.table<ReturnType<typeof fruitRow>>("fruit").map((row) => row?.cell),
      };
      for (const snake of field.snakes) snake.body = bodyOf(field, snake);
      return field;
    };
  },
};
