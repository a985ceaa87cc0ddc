import { type Direction, directionOf, dxOf, dyOf, type Heading, NONE } from "../../shared/grid/heading.ts";
import { type Controls, IDLE } from "../../shared/protocol/input.ts";
import type { Host, Key } from "../host.ts";
import type { Keymap, Pad } from "./keymap.ts";

/** With no releases to go by, a fire key counts as held this long: past a reload, and until the keyboard repeats it. */
const TRIGGER_MS = 260;
const STOP_KEYS = [".", "5"];

const headingOf = (pad: Pad, code: string): Direction => {
  const heading = pad.findIndex((codes) => codes.includes(code));
  return heading < 0 ? NONE : (heading as Heading);
};

/** What the player's hands are doing: the keys that are down, in the order they were pressed, and any sticks. */
export class HeldKeys {
  sticks: Controls = IDLE;
  private readonly host: Pick<Host, "reportsReleases" | "now">;
  private readonly keymap: Keymap;
  private readonly pressedAt = new Map<string, number>();

  constructor(host: Pick<Host, "reportsReleases" | "now">, keymap: Keymap) {
    this.host = host;
    this.keymap = keymap;
  }

  /** Returns whether it is a key for playing. Where releases go unreported, a key stays down until another replaces it. */
  press({ code, key }: Pick<Key, "code" | "key">): boolean {
    const { move, fire } = this.keymap;
    const isLatching = !this.host.reportsReleases;
    const pad = [move, fire].find((pad) => headingOf(pad, code) !== NONE);
    const replaced = pad ?? (STOP_KEYS.includes(key) ? move : undefined);
    if (isLatching) for (const other of replaced?.flat() ?? []) this.pressedAt.delete(other);
    if (pad) this.pressedAt.set(code, this.host.now());
    return (isLatching ? replaced : pad) !== undefined;
  }

  release(code: string): void {
    this.pressedAt.delete(code);
  }

  releaseAll(): void {
    this.pressedAt.clear();
    this.sticks = IDLE;
  }

  get controls(): Controls {
    const firedSince = this.host.reportsReleases ? Number.NEGATIVE_INFINITY : this.host.now() - TRIGGER_MS;
    return {
      move: this.direction(this.keymap.move, this.sticks.move, Number.NEGATIVE_INFINITY),
      fire: this.direction(this.keymap.fire, this.sticks.fire, firedSince),
    };
  }

  /** On each axis the latest key wins, so two keys make a diagonal and opposite keys never cancel. */
  private direction(pad: Pad, stick: Direction, since: number): Direction {
    let dx = dxOf(stick);
    let dy = dyOf(stick);
    for (const [code, at] of this.pressedAt) {
      const heading = at < since ? NONE : headingOf(pad, code);
      dx = dxOf(heading) || dx;
      dy = dyOf(heading) || dy;
    }
    return directionOf(dx, dy);
  }
}
