import { TICK_RATE } from "../../../shared/games/classic/tuning.ts";
import { type Arena, EventKind } from "../../../shared/games/classic/world.ts";
import { playerAt } from "../../../shared/games/maze/player.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import type { Tune } from "../../platform/platform.ts";
import type { CameraTarget } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { loudnessOf, type Sound } from "../../sound/speaker.ts";

const tune = (rank: number, ...notes: number[]): Tune => ({ notes, noteMs: 1000 / TICK_RATE, rank });

const SHOT = tune(1, 628);
const DEATH = tune(5, 597, 149, 184, 298, 477, 1193);

const TUNES: Record<number, Tune> = {
  [EventKind.bounced]: tune(1, 852),
  [EventKind.spearThrown]: tune(2, 746),
  [EventKind.ghostDied]: tune(3, 663, 746, 994),
  [EventKind.snipeDied]: tune(4, 542, 181, 663, 271, 142, 1085),
  [EventKind.hiveDied]: DEATH,
  [EventKind.playerShot]: DEATH,
  [EventKind.playerShocked]: DEATH,
  [EventKind.playerBlasted]: DEATH,
};

export function soundsBetween(
  before: RenderFrame<Arena>,
  { predicted }: RenderFrame<Arena>,
  events: readonly GameEvent[],
  { centre }: CameraTarget,
): Sound[] {
  const shots = predicted.players
    .filter(({ seat, reloadedAt }) => reloadedAt > (playerAt(before.predicted, seat)?.reloadedAt ?? reloadedAt))
    .map(({ body }) => ({ tune: SHOT, cell: body.cell }));
  const others = events.map(({ kind, cell }) => ({ tune: TUNES[kind] as Tune, cell }));
  return [...shots, ...others].map(({ tune, cell }) => ({ tune, loudness: loudnessOf(predicted.maze, centre, cell) }));
}
