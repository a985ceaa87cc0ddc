import type { Cell, Size } from "../../shared/grid/grid.ts";
import { dxOf, dyOf, HEADINGS } from "../../shared/grid/heading.ts";
import { Colour } from "../screen/palette.ts";
import type { Viewport } from "./viewport.ts";

export interface Blast {
  size: Size;
  /** How many rows its sparks fly. */
  reach: number;
  ms: number;
}

const STAGES = [
  { core: "▓", spark: " ", fg: Colour.white },
  { core: "▒", spark: "+", fg: Colour.yellow },
  { core: "░", spark: "+", fg: Colour.brightRed },
  { core: "·", spark: "·", fg: Colour.red },
];

const EMBERS = { core: "░", spark: " ", fg: Colour.brightRed };

export function drawExplosion(viewport: Viewport, cell: Cell, { size, reach, ms }: Blast, ageMs: number): void {
  const progress = ageMs / ms;
  const stage = viewport.isCalm ? EMBERS : STAGES[Math.floor(progress * STAGES.length)];
  if (!stage || progress >= 1) return;
  for (let row = 0; row < size.rows; row++) viewport.draw(cell, stage.core.repeat(size.cols), stage.fg, 0, row);
  if (reach === 0 || stage.spark === " ") return;

  const flown = Math.ceil(progress * reach);
  const offset = (step: number, length: number, by: number) =>
    step === 0 ? length >> 1 : step < 0 ? -by : length - 1 + by;
  for (const heading of HEADINGS) {
    const dx = offset(dxOf(heading), size.cols, flown * 2);
    viewport.draw(cell, stage.spark, stage.fg, dx, offset(dyOf(heading), size.rows, flown));
  }
}
