import type { Cell } from "../../shared/grid/grid.ts";
import type { GameSettings, Snapshot } from "../../shared/match/game.ts";
import type { GameEvent } from "../../shared/protocol/packing.ts";
import type { GameControls } from "../controls/held-keys.ts";
import type { ScreenRequest } from "../platform/platform.ts";
import type { Colour } from "../screen/palette.ts";
import type { Area, Screen } from "../screen/screen.ts";
import type { Sound } from "../sound/speaker.ts";
import type { RenderFrame, SeatInfo } from "./game-source.ts";

/** How a game looks and sounds. Each part is named for the code that reads it. */
export interface ClientGame<S extends Snapshot = Snapshot> {
  readonly info: GameInfo;
  readonly controls: GameControls;
  readonly layout: GameLayout;
  readonly camera: GameCamera<S>;
  readonly renderer: GameRenderer<S>;
  readonly hud: GameHud<S>;
  /** What is heard between two frames, given the events that are new in the second. */
  sounds(before: RenderFrame<S>, frame: RenderFrame<S>, events: readonly GameEvent[], target: CameraTarget): Sound[];
}

/** The game's words in menus and in the help. */
export interface GameInfo {
  title: string;
  aim: string;
  legend: readonly LegendEntry[];
  /** Further pages of the help, by heading. */
  chapters?: Record<string, readonly LegendEntry[]>;
  /** The host's settings, in a few words. */
  describe(settings: GameSettings): string;
}

export interface LegendEntry {
  glyphs: string;
  fg: Colour;
  bg?: Colour;
  meaning: string;
}

export interface GameLayout extends ScreenRequest {
  /** Whether the scoreboard fits beside the game. In a game without this, only spectators see it. */
  hasRoomForScores?(area: Area, tableCols: number): boolean;
}

export interface GameCamera<S extends Snapshot = Snapshot> {
  /** The cell to centre on in order to follow a seat. */
  locate(frame: RenderFrame<S>, seat: number): Cell;
  /** The seats in the fight that matters most, in a game where that may not be the leader's. */
  featured?(snapshot: S): number[] | undefined;
  /** The cell at an offset from another, in a game that scrolls. */
  pan?(snapshot: S, from: Cell, cols: number, rows: number): Cell;
}

export interface CameraTarget {
  /** The cell in the middle of the picture. */
  centre: Cell;
  /** The seat whose lives and score are shown. */
  followed: number;
}

export interface Viewpoint extends CameraTarget {
  area: Area;
  seats: readonly SeatInfo[];
  nameOf(seat: number): string;
}

/** Draws the field for one viewer, and may remember what that viewer has seen. */
export interface FieldRenderer<S extends Snapshot = Snapshot> {
  /** Called with each frame before it is drawn, and with the events that are new in it. */
  update?(frame: RenderFrame<S>, events: readonly GameEvent[], target: CameraTarget): void;
  draw(screen: Screen, frame: RenderFrame<S>, viewpoint: Viewpoint): void;
}

export interface GameRenderer<S extends Snapshot = Snapshot> {
  createField(): FieldRenderer<S>;
  /** The whole field at once, in a game that scrolls: a spectator's overview, or a player's radar. */
  drawMap?(screen: Screen, frame: RenderFrame<S>, viewpoint: Viewpoint, isRadar: boolean): void;
  /** In a game with several players: who is who, where the others are, and what they have said. */
  drawPeople?(screen: Screen, frame: RenderFrame<S>, viewpoint: Viewpoint, remarks: readonly Remark[]): void;
  /** In a game in which a lone run can be raced. */
  readonly ghost?: GhostRenderer<S>;
}

export interface GhostRenderer<S extends Snapshot = Snapshot> {
  /** The tick at which the snapshot's level began. */
  levelStart(snapshot: S): number;
  /** Draws the player of a replay's snapshot, if that is in the same maze. */
  draw(screen: Screen, snapshot: S, ghost: S, viewpoint: Viewpoint): void;
}

/** How long a phrase shows over its speaker. */
export const SPEECH_MS = 3000;

/** A phrase of quick chat. */
export interface Remark {
  seat: number;
  text: string;
  at: number;
  /** Where the speaker was, if the phrase points it out. */
  cell?: Cell;
}

/** The game's part of the status bar. */
export interface GameHud<S extends Snapshot = Snapshot> {
  /** The first row. */
  status(frame: RenderFrame<S>, viewpoint: Viewpoint): StatusItem[];
  /** A second row, for a game that needs one. */
  extraStatus?(frame: RenderFrame<S>, viewpoint: Viewpoint): StatusItem[];
  /** Items for the last row. */
  hints?(frame: RenderFrame<S>, viewpoint: Viewpoint): StatusItem[];
  /** A sentence about an event, if it is worth telling. */
  announce(event: GameEvent, nameOf: Viewpoint["nameOf"], snapshot: S): string | undefined;
  /** Whether players see the feed of those sentences, as spectators always do. */
  showsFeed?(snapshot: S): boolean;
}

export interface StatusItem {
  text: string;
  /** Replaces the text in a narrow window. */
  short?: string;
  /** It is left out before anything is shortened. */
  isOptional?: boolean;
  fg?: Colour;
  /** Drawn before the text, on a colour of its own. */
  tag?: { text: string; fg: Colour; bg: Colour };
}
