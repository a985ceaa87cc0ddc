import type { Arena } from "../../../shared/games/snipes/rules/world.ts";
import { ZONES, type ZoneId } from "../../../shared/games/snipes/rules/zones.ts";
import { Colour } from "../../screen/palette.ts";
import { DOUBLE_JOINTS } from "../maze/walls.ts";

export interface ZoneStyle {
  /** A wall's glyph, in the order of `DOUBLE_JOINTS`. */
  joints: string;
  /** Now and then one of these replaces a straight piece: across, or down. */
  accents?: string;
  fg: Colour;
  /** The glyphs of the patches on its floor. */
  floor: string;
  floorFg: Colour;
  /** The floor is ruled, in place of patches. */
  isRuled?: boolean;
  note: string;
}

export const ZONE_STYLES: Record<ZoneId, ZoneStyle> = {
  halls: { joints: DOUBLE_JOINTS, fg: Colour.brightBlue, floor: "·", floorFg: Colour.blue, note: "plain walls" },
  foundry: {
    joints: DOUBLE_JOINTS,
    accents: "╪╫",
    fg: Colour.brown,
    floor: ".·,",
    floorFg: Colour.darkGrey,
    note: "things break",
  },
  grid: {
    joints: "╋┃━┗┃┃┏┣━┛━┻┓┫┳╋",
    fg: Colour.cyan,
    floor: "+",
    floorFg: Colour.blue,
    isRuled: true,
    note: "mind the gates",
  },
  catacombs: {
    joints: "█▓▓█▓▓██▓█▓█████",
    accents: "██",

    fg: Colour.grey,
    floor: ",`",
    floorFg: Colour.darkGrey,
    note: "it is dark",
  },
  nest: {
    joints: "▓".repeat(16),
    accents: "██",
    fg: Colour.magenta,
    floor: '"",',
    floorFg: Colour.blue,
    note: "hives spread",
  },
};

export const nameOfZone = ({ zone }: Arena): string => ZONES.find(({ id }) => id === zone)?.name ?? zone;
