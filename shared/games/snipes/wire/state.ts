import { type SchemaType, schema, t } from "@colyseus/schema";
import { MatchState } from "../../../protocol/state.ts";
import type { Gun, Prize } from "../rules/world.ts";

export const PlayerState = schema(
  {
    trajectory: t.uint32(),
    /** Sent only when a client cannot derive it from the player's bullets. */
    reloadedAt: t.number(),
    onMaze: t.boolean(),
    since: t.number(),
    hasLeft: t.boolean(),
    lives: t.uint8(),
    score: t.number(),
    kills: t.number(),
    hives: t.number(),
    playersShot: t.number(),
    gun: t.uint8<Gun>(),
    gunUntil: t.number(),
    rapidUntil: t.number(),
    shieldUntil: t.number(),
    accuracy: t.uint8(),
    levelKills: t.number(),
  },
  "Player",
);
export type PlayerState = SchemaType<typeof PlayerState>;

export const HiveState = schema(
  { hits: t.number(), toughness: t.number(), unreleased: t.number(), isQueen: t.boolean(), volleyAt: t.number() },
  "Hive",
);

export const PickupState = schema({ prize: t.uint8<Prize>(), vanishesAt: t.number() }, "Pickup");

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
    pickups: t.map(PickupState),
    /** Packed trajectories, by slot. */
    snipes: t.map("uint32"),
    bullets: t.map("uint32"),
    spears: t.map("uint32"),
  },
  "Snipes",
);
export type SnipesState = SchemaType<typeof SnipesState>;
