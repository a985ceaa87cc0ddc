import type { Destination } from "../../shared/protocol/request.ts";
import type { HeldKeys } from "../controls/held-keys.ts";
import type { Keymap } from "../controls/keymap.ts";
import type { MashGuard } from "../controls/mash-guard.ts";
import type { Key, Platform, ScreenRequest, Verbs } from "../platform/platform.ts";
import type { InputDevice, Screen } from "../screen/screen.ts";
import type { Speaker } from "../sound/speaker.ts";
import type { Settings } from "./settings.ts";

export interface Scene {
  /** For the address bar. A scene with none leaves it as it is. */
  readonly address?: string;
  /** While true, the mash guard lets every key through. */
  readonly isFighting?: boolean;
  /** Whether the screen should stay awake. By default, it does during a fight. */
  readonly showsGame?: boolean;
  /** Whether the demo plays behind it. */
  readonly hasBackdrop?: boolean;
  readonly screenRequest?: ScreenRequest;
  /** Set while the sticks steer a player, with no menu up. */
  readonly stickVerbs?: Verbs;
  /** In a scene that is steered. The app passes key releases and sticks straight to it. */
  readonly keys?: HeldKeys;
  /** Runs for every frame and after every key, whether or not the scene can be drawn. */
  update?(now: number): void;
  draw(screen: Screen, now: number): void;
  /** Returns whether the key meant something. */
  press(key: Key): boolean;
  paste?(text: string): void;
  /** Called when the window goes out of sight, and when it comes back. */
  setHidden?(isHidden: boolean): void;
  /** Called when another scene takes its place. */
  close?(): void;
}

export type MenuName = "host" | "join" | "watch" | "scores" | "games" | "options" | "initials" | "exit";

/** What scenes share, and how they hand over to one another. */
export interface AppContext {
  readonly platform: Platform;
  readonly settings: Settings;
  readonly keymap: Keymap;
  /** What the player used last. */
  readonly device: InputDevice;
  readonly initials: string;
  readonly isCalm: boolean;
  readonly mashGuard: MashGuard;
  readonly speaker: Speaker;

  updateSettings(changes: Partial<Settings>): void;
  show(scene: Scene): void;
  showTitle(): void;
  /** `level` is the starting level that is chosen on the title. */
  showMenu(name: MenuName, level: number): void;
  enter(destination: Destination): void;
  open(path: string): void;
  /** Tells news to a player who is in another tab. */
  alert(news: string): void;
}
