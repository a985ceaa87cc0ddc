import type { Size } from "../../shared/grid/grid.ts";
import type { Controls } from "../../shared/protocol/input.ts";
import type { Appearance } from "../screen/appearance.ts";
import type { Screen } from "../screen/screen.ts";

/** A key, named as the web's KeyboardEvent names it. */
export interface Key {
  /** Its place on the keyboard, such as `KeyQ` or `Numpad8`. Play goes by this. */
  code: string;
  /** What it types, such as `q` or `Enter`. Menus and forms go by this. */
  key: string;
  /** True when the keyboard is repeating a held key. */
  repeat: boolean;
}

/** By code, what is printed on the keys that differ from a US keyboard's. */
export type KeyNames = Partial<Record<string, string>>;

/** What the client needs from the place where it runs. */
export interface Platform {
  /** The server's address, such as `https://snipes.example` or `https://example.com/snipes`. */
  readonly server: string;
  /** Sent with every request: the login, for a server that is behind one. */
  readonly headers?: Record<string, string>;
  /** Identifies the rules this client was built with; the server must have the same. */
  readonly release: string;
  /** A secret that proves a seat is ours. It outlives a reload, and differs between tabs. */
  readonly token: string;
  /** Another secret, which is the same in every tab and outlives them. */
  readonly device: string;
  /** False in a terminal that reports only presses. */
  readonly reportsReleases: boolean;
  /** Whether that size differs from the normal one in this window. Missing in a terminal, which sets its own. */
  readonly changesText?: (textSize: Appearance["textSize"]) => boolean;
  readonly keyNames?: KeyNames;
  readonly prefersCalm: boolean;
  /** Missing in a browser, which cannot exit. */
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
  /** Opens the system's Share sheet, where there is one. */
  readonly share?: (url: string) => void;
  /** Asks for text that was copied, on a device that has no keys to paste with. */
  readonly askForPaste?: () => string;
  /** Lets the local network reach a server on this machine. Resolves to its address there, or rejects with a sentence. */
  readonly openToNetwork?: () => Promise<string>;
  /** Plays a tune in place of any that is playing. The volume is from 0 to 1. Missing in a terminal. */
  readonly beep?: (tune: Tune, volume: number) => void;
  /** True until a click or a key allows sound. */
  readonly isSoundBlocked?: boolean;
  /** Starts again with the server's version of the client. */
  reload(): void;
}

/** The screen that a scene asks for. */
export interface ScreenRequest {
  /** A fixed size in place of the whole window. The browser scales it up; in a terminal it is centred. */
  readonly grid?: Size;
  /** The browser makes its rows a little shorter rather than show fewer than this. */
  readonly minRows?: number;
  /** The browser keeps its text small rather than show fewer than this. */
  readonly minCols?: number;
}

/** What the two sticks, or the two sets of keys, do in a game. */
export interface Verbs {
  move: string;
  fire: string;
  /** Whether the player never stops, and they only turn it four ways. */
  onlyTurns?: boolean;
}

/** What a platform drives. */
export interface Client {
  readonly screenRequest: ScreenRequest;
  /** Set while the sticks steer a player. Otherwise a menu is up. */
  readonly stickVerbs: Verbs | undefined;
  /** Whether a game is being played or watched. */
  readonly showsGame: boolean;
  /** Goes to an address such as `/join/K7QM2X`. */
  open(path: string): void;
  /** Advances everything that moves with time. Call it for every frame, even one that cannot be drawn. */
  update(): void;
  /** Draws on a cleared screen. Call it after `update`, and after a key so that the key shows at once. */
  draw(screen: Screen): void;
  /** Returns whether the key meant something here. */
  press(key: Key): boolean;
  release(code: string): void;
  /** For when releases would go unreported, as when focus is lost. */
  releaseAll(): void;
  /** Says where thumb sticks, on a screen or a gamepad, now point. */
  setSticks(sticks: Controls): void;
  paste(text: string): void;
  setHidden(isHidden: boolean): void;
}

/** Square-wave notes of equal length, in hertz. */
export interface Tune {
  notes: readonly number[];
  noteMs: number;
  /** There is one voice, so a tune interrupts only those that rank no higher. */
  rank: number;
}
