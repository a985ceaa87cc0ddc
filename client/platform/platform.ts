import type { Size } from "../../shared/grid/grid.ts";
import type { Controls } from "../../shared/protocol/input.ts";
import type { ClientGame } from "../render/client-game.ts";
import type { Appearance } from "../screen/appearance.ts";
import type { Screen } from "../screen/screen.ts";
import type { Tune } from "./sound.ts";

/** A key, named as the web's KeyboardEvent names it. */
export interface Key {
  /** Its place on the keyboard, such as `KeyQ` or `Numpad8`. Play goes by this. */
  code: string;
  /** What it types, such as `q` or `Enter`. Menus and forms go by this. */
  key: string;
  /** True when the keyboard is repeating a held key. */
  repeat: boolean;
}

/** What the client needs from the place where it runs. */
export interface Platform {
  /** The server's origin, such as `https://snipes.example`. */
  readonly server: string;
  /** Identifies the rules this client was built with; the server must have the same. */
  readonly release: string;
  /** A secret that proves a seat is ours. It outlives a reload, and differs between tabs. */
  readonly token: string;
  /** Another secret, which is the same in every tab and outlives them. */
  readonly device: string;
  /** False in a terminal that tells only of presses. */
  readonly reportsReleases: boolean;
  /** False in a terminal, whose text size is its own affair. */
  readonly drawsGlyphs: boolean;
  readonly prefersCalm: boolean;
  /** Where there is something to exit to. */
  readonly exit?: () => void;
  /** Called at the start, and whenever the settings change. */
  applyAppearance(appearance: Appearance): void;
  /** Milliseconds on a clock that never goes back. */
  now(): number;
  /** The settings as last saved, unchecked. */
  loadSettings(): unknown;
  saveSettings(settings: object): void;
  /** Says where the player is, as a path that `Client.open` would lead back to. */
  showAddress(path: string): void;
  showTitle(title: string): void;
  /** Returns whether the text reached the clipboard. */
  copy(text: string): boolean;
  /** Plays a tune in place of any that is playing. The volume is from 0 to 1. */
  beep(tune: Tune, volume: number): void;
  /** Starts again with the server's version of the client. */
  reload(): void;
}

/** What a host drives. */
export interface Client {
  /** The screen that is wanted now. A host that can scales it up; on any other it is centred. */
  readonly grid: Size | undefined;
  /** The rows that are wanted now. A host that can makes them a little lower, rather than show fewer. */
  readonly minRows: number | undefined;
  /** Goes to an address such as `/join/K7QM2X`. */
  open(path: string): void;
  /** Draws the present moment on a cleared screen. Call it for every frame, and after every key. */
  draw(screen: Screen): void;
  /** Returns whether the key meant something here. */
  press(key: Key): boolean;
  release(code: string): void;
  /** For when releases would go unreported, as when focus is lost. */
  releaseAll(): void;
  /** Whether sticks now steer a player. Otherwise a menu is up. */
  readonly isSteering: boolean;
  /** What the two sticks do in the game that is on. */
  readonly verbs: ClientGame["verbs"] | undefined;
  /** Says where thumb sticks, on a screen or a gamepad, now point. */
  setSticks(sticks: Controls): void;
  paste(text: string): void;
  setHidden(isHidden: boolean): void;
}
