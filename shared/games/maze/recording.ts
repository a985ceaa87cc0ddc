// The part of a replay that the two maze games share.

import * as v from "valibot";
import type { Maze } from "../../grid/maze.ts";
import { parseRecorded, whole } from "../../replay/format.ts";
import type { RecordedMap } from "../../replay/recording.ts";

const MazeFacts = v.object({ seed: v.number(), roomSize: v.object({ cols: whole(2, 256), rows: whole(2, 256) }) });

export const mapOfMaze = ({ width, height, walls, seed, roomSize }: Maze, facts: object): RecordedMap => ({
  width,
  height,
  walls,
  facts: { seed, roomSize, ...facts },
});

/** It can be drawn but not played, since it has no routes. The seed only varies its scenery. */
export function mazeOfMap({ width, height, walls, facts }: RecordedMap): Maze {
  const { seed, roomSize } = parseRecorded(MazeFacts, facts);
  const rooms = { width: Math.ceil(width / roomSize.cols), height: Math.ceil(height / roomSize.rows) };
  return {
    width,
    height,
    walls,
    seed,
    roomSize,
    rooms,
    doors: new Uint8Array(rooms.width * rooms.height),
    weakWalls: [],
  };
}
