import { rivalsOf } from "../../../shared/games/maze/player.ts";
import { modeOf } from "../../../shared/games/snipes/modes/index.ts";
import { compassTo } from "../../../shared/games/snipes/rules/compass.ts";
import type { Arena, Player } from "../../../shared/games/snipes/rules/world.ts";
import type { Cell } from "../../../shared/grid/grid.ts";
import type { GameSettings } from "../../../shared/match/game.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import type { StatusItem, Viewpoint } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Viewport } from "../maze/viewport.ts";
import { ARROWS } from "./sprites.ts";
import type { ZoneStyle } from "./zones.ts";

/** What a mode shows beyond the maze and the things in it. */
export interface ModeView {
  describe(settings: GameSettings): string;
  /** The first row of the status bar, and the game's part of the second. */
  status(arena: Arena, viewpoint: Viewpoint): StatusItem[];
  hints(arena: Arena, viewpoint: Viewpoint): StatusItem[];
  styleAt(arena: Arena, cell: Cell): ZoneStyle;
  /** On the floor, under everything that moves. */
  drawFloor?(viewport: Viewport, arena: Arena): void;
  drawCaptions?(screen: Screen, arena: Arena, viewpoint: Viewpoint): void;
  /** The wipe and the words with which a level, a round or a life begins. */
  drawEntrance(screen: Screen, frame: RenderFrame<Arena>, viewpoint: Viewpoint): void;
  /** What rises from an event that gave the followed seat something. */
  pointsFor(event: GameEvent, followed: number): string | undefined;
  /** In place of the usual sentence. */
  announce?(event: GameEvent, nameOf: Viewpoint["nameOf"]): string | undefined;
  /** The rivals who show on everyone's radar. */
  revealed?(arena: Arena): number[];
  /** How much a player is worth watching. */
  interestIn?(arena: Arena, player: Player): number;
}

/** An arrow to the nearest target, and how far it is. */
export function compassItem(
  { maze }: Arena,
  from: Cell,
  name: string,
  targets: readonly { cell: Cell }[],
  fg: Colour = Colour.brightGreen,
): StatusItem[] {
  const found = compassTo(maze, from, targets);
  if (!found) return [];
  const [arrow, cells] = [ARROWS.charAt(found.heading), String(found.cells).padEnd(3)];
  return [{ text: `${name} ${arrow} ${cells}`, short: `${arrow}${cells}`, fg }];
}

export function rivalItem(arena: Arena, { centre, followed }: Viewpoint): StatusItem[] {
  const rivals = rivalsOf(arena, modeOf(arena), followed).map(({ body }) => body);
  return compassItem(arena, centre, "Rival", rivals, Colour.yellow).map((item) => ({
    ...item,
    short: `☺${item.short}`,
  }));
}
