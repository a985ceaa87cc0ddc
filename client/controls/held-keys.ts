import { type Direction, directionOf, dxOf, dyOf } from "../../shared/grid/heading.ts";
import type { Controls } from "../../shared/protocol/input.ts";
import type { Bindings, Pad } from "./bindings.ts";

/** The keys that are down, in the order they were pressed. */
export class HeldKeys {
  private readonly codes = new Set<string>();

  press(code: string): void {
    this.codes.add(code);
  }

  release(code: string): void {
    this.codes.delete(code);
  }

  releaseAll(): void {
    this.codes.clear();
  }

  controls({ move, fire }: Bindings): Controls {
    return { move: this.direction(move), fire: this.direction(fire) };
  }

  /** On each axis the latest key wins, so two keys make a diagonal and opposite keys never cancel. */
  private direction(pad: Pad): Direction {
    let dx = 0;
    let dy = 0;
    for (const code of this.codes) {
      const heading = pad[code];
      if (heading === undefined) continue;
      dx = dxOf(heading) || dx;
      dy = dyOf(heading) || dy;
    }
    return directionOf(dx, dy);
  }
}
