import { type ColourCodes, SIXTEEN_COLOURS } from "../screen/ansi.ts";
import { PALETTES, type PaletteName } from "../screen/appearance.ts";
import { CGA, Colour } from "../screen/palette.ts";

/** For frames that have been through `removeColour`: faint or normal, and reversed or not. */
export const NO_COLOURS: ColourCodes = {
  fgs: CGA.map((_, fg) => (fg === Colour.darkGrey ? "2" : "22")),
  bgs: CGA.map((_, bg) => (bg === Colour.black ? "27" : "7")),
};

/** The levels of the 256-colour cube are 0, 95, 135, 175, 215 and 255. */
const cubeLevel = (part: number): number => (part < 48 ? 0 : Math.max(1, Math.round((part - 55) / 40)));

function parametersOf(hex: string, hasTrueColour: boolean): string {
  const rgb = [...Buffer.from(hex.slice(1), "hex")];
  return hasTrueColour ? `2;${rgb.join(";")}` : `5;${16 + rgb.reduce((sum, part) => sum * 6 + cubeLevel(part), 0)}`;
}

/** The usual palette is the terminal's own, which its owner chose. */
export function colourCodes(palette: PaletteName, hasTrueColour: boolean): ColourCodes {
  if (palette === "colour") return SIXTEEN_COLOURS;
  const colours = PALETTES[palette].map((hex) => parametersOf(hex, hasTrueColour));
  return { fgs: colours.map((colour) => `38;${colour}`), bgs: colours.map((colour) => `48;${colour}`) };
}
