import { type Arena, EventKind } from "../../../shared/games/snipes/rules/world.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import type { Tune } from "../../platform/platform.ts";
import type { CameraTarget } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { loudnessOf, type Sound } from "../../sound/speaker.ts";
import { shownBullets } from "./bullets.ts";

const SHOT: Tune = { notes: [980, 640], noteMs: 14, rank: 1 };
const BOUNCE: Tune = { notes: [1400], noteMs: 8, rank: 0.5 };
const KILL: Tune = { notes: [540, 300, 660, 180], noteMs: 24, rank: 2 };
const DEATH: Tune = { notes: [620, 520, 440, 330, 260, 190, 130, 90], noteMs: 65, rank: 6 };

const TUNES: Record<number, Tune> = {
  [EventKind.snipeShot]: KILL,
  [EventKind.snipeBurst]: KILL,
  [EventKind.hiveHit]: { notes: [200, 150, 240], noteMs: 22, rank: 2 },
  [EventKind.hiveDestroyed]: { notes: [600, 150, 180, 300, 120, 480, 90, 1190], noteMs: 42, rank: 4 },
  [EventKind.queenDestroyed]: { notes: [880, 110, 660, 98, 520, 82, 390, 65, 1320], noteMs: 95, rank: 7 },
  [EventKind.playerBitten]: DEATH,
  [EventKind.playerShot]: DEATH,
  [EventKind.playerSpeared]: DEATH,
  [EventKind.spearThrown]: { notes: [380, 750], noteMs: 25, rank: 1.5 },
  [EventKind.volley]: { notes: [160, 320, 160, 320], noteMs: 35, rank: 3 },
  [EventKind.pickedUp]: { notes: [523, 659, 784, 1047], noteMs: 45, rank: 5 },
  [EventKind.levelCleared]: { notes: [523, 659, 784, 1047, 784, 1047, 1047], noteMs: 110, rank: 8 },
};

/** Bullets bounce all the time, so only near ones are heard, and softly. */
const BOUNCE_LOUDNESS = 0.4;

export function soundsBetween(
  before: RenderFrame<Arena>,
  frame: RenderFrame<Arena>,
  events: readonly GameEvent[],
  target: CameraTarget,
): Sound[] {
  const loudnessAt = (cell: Cell) => loudnessOf(frame.predicted.maze, target.centre, cell);
  const sounds = events.flatMap(({ kind, cell }) => {
    const tune = TUNES[kind];
    return tune ? [{ tune, loudness: kind === EventKind.levelCleared ? 1 : loudnessAt(cell) }] : [];
  });

  const earlier = shownBullets(before);
  for (const { trajectory, owner, cell, heading } of shownBullets(frame)) {
    const same = earlier.find(
      (other) =>
        other.trajectory.start === trajectory.start &&
        other.owner === owner &&
        other.trajectory.heading === trajectory.heading,
    );
    if (!same) sounds.push({ tune: SHOT, loudness: loudnessAt(cell) });
    else if (same.heading !== heading) sounds.push({ tune: BOUNCE, loudness: BOUNCE_LOUDNESS * loudnessAt(cell) ** 3 });
  }
  return sounds;
}
