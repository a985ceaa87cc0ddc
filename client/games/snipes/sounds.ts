import { type GateState, gateState } from "../../../shared/games/snipes/rules/fixtures.ts";
import { isWarning } from "../../../shared/games/snipes/rules/queen.ts";
import { type Arena, type Bullet, EventKind } from "../../../shared/games/snipes/rules/world.ts";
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
  [EventKind.playerShocked]: DEATH,
  [EventKind.playerCrushed]: DEATH,
  [EventKind.wallHit]: { notes: [260, 190], noteMs: 18, rank: 1.5 },
  [EventKind.wallBroken]: { notes: [240, 130, 200, 110, 160, 90], noteMs: 30, rank: 3 },
  [EventKind.barrelExploded]: { notes: [320, 70, 140, 60, 100, 50], noteMs: 40, rank: 4 },
  [EventKind.teleported]: { notes: [300, 600, 1200, 2400, 1200], noteMs: 28, rank: 4 },
  [EventKind.hiveSprouted]: { notes: [110, 131, 156], noteMs: 70, rank: 3 },
  [EventKind.hiveGrown]: { notes: [156, 220, 311, 440], noteMs: 45, rank: 3 },
  [EventKind.deflected]: { notes: [2100, 2800], noteMs: 16, rank: 2 },
  [EventKind.queenShielded]: { notes: [440, 880, 660, 1320], noteMs: 55, rank: 5 },
  [EventKind.charge]: { notes: [90, 120, 100, 150, 120, 200], noteMs: 50, rank: 5 },
  [EventKind.upgraded]: { notes: [392, 523, 659, 784, 1047, 1319], noteMs: 55, rank: 8 },
  [EventKind.rammed]: { notes: [130, 520, 100], noteMs: 35, rank: 4 },
  [EventKind.shrapnel]: { notes: [540, 1500, 300, 1100, 180], noteMs: 20, rank: 2.1 },
  [EventKind.withered]: { notes: [880, 740, 622, 523, 440, 370], noteMs: 60, rank: 5 },
  [EventKind.bankShot]: { notes: [1400, 700, 1400], noteMs: 40, rank: 6.5 },
  [EventKind.streak]: { notes: [523, 784, 1047], noteMs: 60, rank: 7 },
  [EventKind.revenge]: { notes: [196, 196, 392], noteMs: 70, rank: 7 },
  [EventKind.spearThrown]: { notes: [380, 750], noteMs: 25, rank: 1.5 },
  [EventKind.volley]: { notes: [160, 320, 160, 320], noteMs: 35, rank: 3 },
  [EventKind.pickedUp]: { notes: [523, 659, 784, 1047], noteMs: 45, rank: 5 },
  [EventKind.levelCleared]: { notes: [523, 659, 784, 1047, 784, 1047, 1047], noteMs: 110, rank: 8 },
};

const QUEEN_WARNING: Tune = { notes: [740, 554, 740, 554], noteMs: 70, rank: 4 };
const GATE_TUNES: Partial<Record<GateState, Tune>> = {
  warning: { notes: [880, 440, 880], noteMs: 45, rank: 3 },
  live: { notes: [70, 1900, 80, 2300, 60, 1700], noteMs: 18, rank: 3 },
};
/** These are heard all over the maze. */
const EVERYWHERE: number[] = [EventKind.levelCleared, EventKind.withered];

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
    return tune ? [{ tune, loudness: EVERYWHERE.includes(kind) ? 1 : loudnessAt(cell) }] : [];
  });

  const { predicted } = frame;
  for (const queen of predicted.hives) {
    if (isWarning(queen, predicted.tick) && !isWarning(queen, before.predicted.tick))
      sounds.push({ tune: QUEEN_WARNING, loudness: loudnessAt(queen.cell) });
  }
  for (const gate of predicted.tick > before.predicted.tick ? predicted.gates : []) {
    const state = gateState(predicted, gate);
    const tune = state !== gateState(before.predicted, gate) && GATE_TUNES[state];
    // There are many, so only near ones are heard.
    if (tune) sounds.push({ tune, loudness: Math.max(0, 3 * loudnessAt(gate.cell) - 2) });
  }

  const earlier = shownBullets(before);
  for (const { trajectory, owner, cell, heading, recordedTrail } of shownBullets(frame)) {
    const isSame = (other: Bullet) => other.trajectory.start === trajectory.start && other.owner === owner;
    const same = earlier.find(
      (other) => isSame(other) && (recordedTrail || other.trajectory.heading === trajectory.heading),
    );
    if (!same) sounds.push({ tune: SHOT, loudness: loudnessAt(cell) });
    else if (same.heading !== heading) sounds.push({ tune: BOUNCE, loudness: BOUNCE_LOUDNESS * loudnessAt(cell) ** 3 });
  }
  return sounds;
}
