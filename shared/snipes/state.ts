import { type SchemaType, schema, t } from "@colyseus/schema";
import { MatchState } from "../protocol/state.ts";

export const PlayerState = schema(
  {
    course: t.uint32(),
    /** Kept up to date only when the player's bullets do not imply it. */
    reloadedAt: t.number(),
    onMaze: t.boolean(),
    since: t.number(),
    hasLeft: t.boolean(),
    lives: t.uint8(),
    score: t.number(),
    kills: t.number(),
    hives: t.number(),
    playersShot: t.number(),
  },
  "Player",
);
export type PlayerState = SchemaType<typeof PlayerState>;

export const HiveState = schema({ hits: t.uint8(), unreleased: t.number() }, "Hive");

export const SnipesState = MatchState.extend(
  {
    mazeSeed: t.uint32(),
    level: t.uint16(),
    levelStart: t.number(),
    clearedAt: t.number(),
    /** By seat. */
    players: t.map(PlayerState),
    /** By cell. */
    hives: t.map(HiveState),
    /** Packed courses, by slot. */
    snipes: t.map("uint32"),
    bullets: t.map("uint32"),
  },
  "Snipes",
);
export type SnipesState = SchemaType<typeof SnipesState>;
