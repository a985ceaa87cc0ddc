import type { Cell, Size } from "../../shared/grid/grid.ts";
import type { GameSettings, Snapshot } from "../../shared/match/game.ts";
import type { GameEvent } from "../../shared/protocol/packing.ts";
import type { ControlOptions } from "../controls/held-keys.ts";
import type { Sound } from "../platform/sound.ts";
import type { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";

export interface RecentEvent extends GameEvent {
  /** When it was first shown, in milliseconds. */
  at: number;
}

const RECENT_MS = 1000;

export const stillRecent = (events: readonly RecentEvent[], now: number): RecentEvent[] =>
  events.filter((event) => now - event.at < RECENT_MS);

/** Everything that one frame of a game is drawn from. */
export interface RenderFrame<V extends Snapshot = Snapshot> {
  /** The server's latest word. */
  snapshot: V;
  /** That, played forward with the viewer's own keys. For a spectator it is the same. */
  predicted: V;
  /** The fractional tick at which others are shown, a little before `known`. */
  interpolatedTick: number;
  /** The fractional tick at which the viewer's own player is shown. */
  predictedTick: number;
  /** The viewer's own seat. */
  seat: number | undefined;
  now: number;
  events: readonly RecentEvent[];
}

/** How a moment is looked at. */
export interface Viewpoint {
  area: Area;
  /** The cell in the middle of the area. */
  centre: Cell;
  /** The seat whose lives and score are on show. */
  followed: number;
  nameOf(seat: number): string;
}

/** A piece of the status bar. */
export interface StatusItem {
  text: string;
  /** What stands in for it in a narrow window. */
  short?: string;
  fg?: Colour;
}

export interface LegendEntry {
  glyphs: string;
  fg: Colour;
  meaning: string;
}

/** The client's half of a game: how it looks and sounds. */
export interface ClientGame<V extends Snapshot = Snapshot> {
  readonly title: string;
  readonly aim: string;
  /** The screen that it is played on, until the player widens it to the window. */
  readonly grid?: Size;
  /** On a screen with fewer rows, it is drawn much smaller. */
  readonly minRows?: number;
  readonly controlOptions?: ControlOptions;
  /** The rules that a host chose, in a few words. */
  describe(rules: GameSettings): string;
  /** What each of the two sets of keys does. */
  readonly verbs: { readonly move: string; readonly fire: string };
  /** Whether the player always goes on, and the keys only turn it four ways. */
  readonly onlyTurns?: boolean;
  /** Whether the table of scores shows beside the game. Without this, it shows to those who are watching. */
  hasRoomForScores?(area: Area, tableCols: number): boolean;
  readonly legend: readonly LegendEntry[];
  /** Where to look in order to follow a seat. */
  locate(frame: RenderFrame<V>, seat: number): Cell;
  /** The cell so far from another. */
  pan(view: V, from: Cell, cols: number, rows: number): Cell;
  draw(screen: Screen, frame: RenderFrame<V>, viewpoint: Viewpoint): void;
  /** The whole field at once: a spectator's overview, or a player's radar. A game that all fits on screen has none. */
  drawMap?(screen: Screen, frame: RenderFrame<V>, viewpoint: Viewpoint, isRadar: boolean): void;
  /** What is heard between two frames, in which `news` happened. */
  soundsBetween(
    before: RenderFrame<V>,
    frame: RenderFrame<V>,
    news: readonly GameEvent[],
    viewpoint: Viewpoint,
  ): Sound[];
  /** The status bar's first row. */
  status(frame: RenderFrame<V>, viewpoint: Viewpoint): StatusItem[];
  /** A further row under that, for a game that needs one. */
  extraStatus?(frame: RenderFrame<V>, viewpoint: Viewpoint): StatusItem[];
  /** The game's part of the last row. */
  hints(frame: RenderFrame<V>, viewpoint: Viewpoint): StatusItem[];
  /** A sentence about an event, if it is worth telling. */
  announce(event: GameEvent, nameOf: Viewpoint["nameOf"]): string | undefined;
}

/** What the two sets of keys do, given their names. */
export function explainKeys({ verbs }: ClientGame, move: string, fire: string): string {
  const [first, second] = [verbs.move.toLowerCase(), verbs.fire.toLowerCase()];
  return first === second ? `${move} or ${fire} ${first}` : `${move} ${first}, ${fire} ${second}`;
}
