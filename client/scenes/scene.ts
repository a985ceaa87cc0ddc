import type { Size } from "../../shared/grid/grid.ts";
import type { Controls } from "../../shared/protocol/input.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import type { MashGuard } from "../controls/mash-guard.ts";
import type { Key, Platform } from "../platform/platform.ts";
import type { ClientGame } from "../render/client-game.ts";
import type { Screen } from "../screen/screen.ts";
import type { Speaker } from "../sound/speaker.ts";
import type { Demo } from "../view/demo.ts";
import type { Settings } from "./settings.ts";

export interface Scene {
  /** For the address bar. A scene with none leaves it as it is. */
  readonly address?: string;
  /** While true, the keys belong to a fight and the mash guard lets them by. */
  readonly isFighting?: boolean;
  /** The screen that it wants, in place of the whole window. */
  readonly grid?: Size;
  readonly minRows?: number;
  draw(screen: Screen, now: number): void;
  /** Returns whether the key meant something. */
  press(key: Key): boolean;
  /** Whether sticks now steer, with no menu up. */
  readonly isSteering?: boolean;
  readonly verbs?: ClientGame["verbs"];
  setSticks?(sticks: Controls): void;
  release?(code: string): void;
  releaseAll?(): void;
  paste?(text: string): void;
  /** Called when the window goes out of sight. */
  hide?(): void;
  /** Called when another scene takes its place. */
  close?(): void;
}

/** What scenes share, and how they hand over to one another. */
export interface AppContext {
  readonly platform: Platform;
  readonly settings: Settings;
  readonly initials: string;
  readonly isCalm: boolean;
  readonly mashGuard: MashGuard;
  readonly speaker: Speaker;
  readonly demo: Demo;
  updateSettings(changes: Partial<Settings>): void;
  show(scene: Scene): void;
  showTitle(): void;
  enter(destination: Destination): void;
  open(path: string): void;
  /** Tells news to a player who is in another tab. */
  alert(news: string): void;
}
