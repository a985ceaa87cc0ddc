import { type SchemaType, schema, t } from "@colyseus/schema";
import type { Heading } from "../../../grid/heading.ts";
import type { Side } from "../../../protocol/sides.ts";
import { SlotPage } from "../../../protocol/slot-pages.ts";
import { WorldState } from "../../../protocol/state.ts";
import type { Gun, Prize, QueenKind } from "../rules/world.ts";

export const PlayerState = schema(
  {
    trajectory: t.int32(),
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
    victims: t.array("number"),
    gun: t.uint8<Gun>(),
    gunUntil: t.number(),
    rapidUntil: t.number(),
    shieldUntil: t.number(),
    accuracy: t.uint8(),
    levelKills: t.number(),
    /** Two bits for the rank of each. */
    upgrades: t.uint32(),
    picks: t.number(),
    ramReadyAt: t.number(),
    isOnTeleporter: t.boolean(),
    deaths: t.number(),
    accidents: t.number(),
    /** Where there are rivals, who need it to draw this player's bullets where they will be judged. */
    lagTicks: t.uint8(),
  },
  "Player",
);
export type PlayerState = SchemaType<typeof PlayerState>;

export const HiveState = schema(
  {
    cell: t.uint16(),
    hits: t.number(),
    toughness: t.number(),
    unreleased: t.number(),
    growsAt: t.number(),
    isQueen: t.boolean(),
    queenKind: t.uint8<QueenKind>(),
    strikesAt: t.number(),
    heading: t.uint8<Heading>(),
    woundedAt: t.number(),
    shieldUntil: t.number(),
    side: t.uint8<Side>().optional(),
  },
  "Hive",
);

export const PickupState = schema({ prize: t.uint8<Prize>(), vanishesAt: t.number() }, "Pickup");

export const SnipesState = WorldState.extend(
  {
    mazeSeed: t.uint32(),
    builtFor: t.uint8(),
    level: t.uint16(),
    levelStart: t.number(),
    clearedAt: t.number(),
    buriedHives: t.number(),
    hivesTotal: t.number(),
    snipesTotal: t.number(),
    /** By seat. */
    players: t.map(PlayerState),
    /** By ID. */
    hives: t.map(HiveState),
    /** By cell. */
    pickups: t.map(PickupState),
    /** Packed trajectories, by slot. */
    snipes: t.array(SlotPage),
    bullets: t.array(SlotPage),
    spears: t.array(SlotPage),
    props: t.array(SlotPage),
    offers: t.array(SlotPage),
  },
  "Snipes",
);
export type SnipesState = SchemaType<typeof SnipesState>;
