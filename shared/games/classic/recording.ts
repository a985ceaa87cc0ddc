import * as v from "valibot";
import { filled } from "../../protocol/slots.ts";
import { parseRecorded } from "../../replay/format.ts";
import type { Recording } from "../../replay/recording.ts";
import { mapOfMaze, mazeOfMap } from "../maze/recording.ts";
import { emptyArena } from "./collision.ts";
import { newPlayer } from "./player.ts";
import { skillOf } from "./skill.ts";
import {
  type Arena,
  EventKind,
  type Explosion,
  type Hive,
  type Player,
  type Shot,
  type Snipe,
  Victim,
} from "./world.ts";

const Facts = v.object({ code: v.string(), hives: v.number() });

const countsRow = ({ snipesDestroyed, ghostsDestroyed }: Arena) => ({ snipesDestroyed, ghostsDestroyed });
const playerRow = ({
  seat,
  body,
  onMaze,
  since,
  hasLeft,
  reloadedAt,
  lives,
  score,
  kills,
  hives,
  playersShot,
}: Player) => ({ seat, cell: body.cell, onMaze, since, hasLeft, reloadedAt, lives, score, kills, hives, playersShot });
const hiveRow = ({ cell }: Hive) => ({ cell });
const snipeRow = ({ cell, heading, isGhost }: Snipe) => ({ cell, heading, isGhost });
const shotRow = ({ cell, heading, owner }: Shot) => ({ cell, heading, owner });
const explosionRow = ({ cell, victim, start }: Explosion) => ({ cell, victim, start });

export const recording: Recording<Arena> = {
  kinds: { event: EventKind, victim: Victim },
  marks: { [EventKind.playerShot]: "death", [EventKind.playerShocked]: "death", [EventKind.playerBlasted]: "death" },
  mapOf: ({ maze, skill: { code, hives } }) => mapOfMaze(maze, { code, hives }),

  record(arena, frame) {
    frame.table("counts", [arena], countsRow);
    frame.table("players", arena.players, playerRow);
    frame.table("hives", arena.hives, hiveRow);
    frame.table("snipes", arena.snipes, snipeRow);
    frame.table("shots", arena.shots, shotRow);
    frame.table("explosions", arena.explosions, explosionRow);
  },

  open(map, { mode }) {
    const [maze, skill] = [mazeOfMap(map), { ...skillOf({}), ...parseRecorded(Facts, map.facts) }];
    return (frame) => ({
      ...emptyArena(maze, skill, mode),
      ...frame.table<ReturnType<typeof countsRow>>("counts")[0],
      tick: frame.tick,
      players: filled(frame.table<ReturnType<typeof playerRow>>("players")).map(({ cell, ...row }) => ({
        ...newPlayer(row.seat, 0),
        ...row,
        body: { cell, steppedAt: 0 },
      })),
      hives: filled(frame.table<ReturnType<typeof hiveRow>>("hives")).map((row) => ({ ...row, triesAt: 0 })),
      snipes: frame
        .table<ReturnType<typeof snipeRow>>("snipes")
        .map((row, slot) => row && { ...row, slot, actsAt: 0, sense: 1, isStraying: false }),
      shots: frame
        .table<ReturnType<typeof shotRow>>("shots")
        .map((row) => row && { ...row, bounces: 0, at: frame.tick, lagTicks: 0 }),
      explosions: frame.table<ReturnType<typeof explosionRow>>("explosions"),
    });
  },
};
