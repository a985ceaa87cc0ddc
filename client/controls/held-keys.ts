import { type Direction, directionOf, dxOf, dyOf, type Heading, NONE } from "../../shared/grid/heading.ts";
import { type Controls, IDLE } from "../../shared/protocol/input.ts";
import type { Key, Platform, Verbs } from "../platform/platform.ts";
import type { DirectionKeys, Keymap } from "./keymap.ts";
import { isShortcutSign } from "./keymap.ts";

/** Where releases go unreported, a fire key is held this long: longer than a reload, and until it repeats. */
const TRIGGER_MS = 260;
const STOP_KEYS = [".", "5"];

const headingOf = (pad: DirectionKeys, code: string): Direction => {
  const heading = pad.findIndex((codes) => codes.includes(code));
  return heading < 0 ? NONE : (heading as Heading);
};

/** What the keys do in one game. */
export interface GameControls {
  verbs: Verbs;

  canRun?: boolean;
  oppositesCancel?: boolean;
  /** Whether a lone player is reminded of the keys after their first game too. */
  alwaysShowsTips?: boolean;
}

type Keyboard = Pick<Platform, "reportsReleases" | "now">;

/** The keys that are down, in the order they were pressed, and any sticks. */
export class HeldKeys {
  sticks: Controls = IDLE;
  private readonly platform: Keyboard;
  private readonly keymap: Keymap;
  private readonly options: Partial<GameControls>;
  /** The code of the key that started a run. */
  private runningOn: string | undefined;
  private readonly pressedAt = new Map<string, number>();

  constructor(platform: Keyboard, keymap: Keymap, options: Partial<GameControls> = {}) {
    this.platform = platform;
    this.keymap = keymap;
    this.options = options;
  }

  /** Returns whether it is a key for playing. Where releases go unreported, a key stays down until another replaces it. */
  press({ code, key }: Pick<Key, "code" | "key">): boolean {
    const { move, fire } = this.keymap;
    const isLatching = !this.platform.reportsReleases;
    if (this.options.canRun && key.toUpperCase() === this.keymap.shortcuts.run.toUpperCase()) {
      this.runningOn = isLatching && this.runningOn !== undefined ? undefined : code;
      return true;
    }
    if (isShortcutSign(this.keymap, { key })) return false;
    const pad = [move, fire].find((pad) => headingOf(pad, code) !== NONE);
    const replaced = pad ?? (STOP_KEYS.includes(key) ? move : undefined);
    if (isLatching) for (const other of replaced?.flat() ?? []) this.pressedAt.delete(other);
    if (pad) this.pressedAt.set(code, this.platform.now());
    return (isLatching ? replaced : pad) !== undefined;
  }

  release(code: string): void {
    this.pressedAt.delete(code);
    if (code === this.runningOn && this.platform.reportsReleases) this.runningOn = undefined;
  }

  releaseAll(): void {
    this.pressedAt.clear();
    this.sticks = IDLE;
    this.runningOn = undefined;
  }

  get controls(): Controls {
    const firedSince = this.platform.reportsReleases ? Number.NEGATIVE_INFINITY : this.platform.now() - TRIGGER_MS;
    return {
      move: this.direction(this.keymap.move, this.sticks.move, Number.NEGATIVE_INFINITY),
      fire: this.direction(this.keymap.fire, this.sticks.fire, firedSince),
      ...(this.options.canRun && (this.runningOn !== undefined || this.sticks.run) && { run: true }),
    };
  }

  /** Each axis is resolved separately, so two keys make a diagonal. Of opposite keys the latest wins, unless they cancel. */
  private direction(pad: DirectionKeys, stick: Direction, since: number): Direction {
    const held = [stick, ...[...this.pressedAt].map(([code, at]) => (at < since ? NONE : headingOf(pad, code)))];
    const resolveAxis = (steps: number[]) =>
      this.options.oppositesCancel && steps.includes(1) && steps.includes(-1) ? 0 : (steps.findLast(Boolean) ?? 0);
    return directionOf(resolveAxis(held.map(dxOf)), resolveAxis(held.map(dyOf)));
  }
}
