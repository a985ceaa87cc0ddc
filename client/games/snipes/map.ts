import { type Arena, filled } from "../../../shared/snipes/world.ts";
import type { Lens, Moment } from "../art.ts";
import type { Blip } from "../maze-map.ts";
import * as sprites from "./sprites.ts";

export function blips({ view, now }: Moment<Arena>, { followed, nameOf }: Lens): Blip[] {
  return [
    ...filled(view.snipes).map(({ cell, kind }) => ({ cell, glyphs: "·", ink: sprites.SNIPE_INKS[kind] })),
    ...view.hives.map(({ cell, hits }) => ({ cell, glyphs: "■", ink: sprites.hiveInk(hits, now) })),
    ...view.players
      .filter((player) => player.onMaze)
      .map(({ seat, body }) => ({
        cell: body.cell,
        glyphs: nameOf(seat),
        ink: seat === followed ? sprites.OWN_INK : sprites.OTHER_INK,
      })),
  ];
}
