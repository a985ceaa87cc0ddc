import { secondsOf } from "../../../shared/games/classic/ranking.ts";
import { skillOf } from "../../../shared/games/classic/skill.ts";
import { type Arena, Happening, NOBODY } from "../../../shared/games/classic/world.ts";
import { playerAt } from "../../../shared/games/maze/rewind.ts";
import { shifted } from "../../../shared/grid/grid.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { Art, Gauge } from "../../render/client-game.ts";
import { drawMazeMap } from "../../render/maze-map.ts";
import { MODES } from "../../render/modes.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import { blips, drawField, whereShown } from "./field.ts";
import { listen } from "./sounds.ts";

const grey = (text: string, short?: string): Gauge => ({ text, short, ink: Colour.grey });

const headcount = (name: string, face: string, alive: number, destroyed: number): Gauge =>
  grey(`${name} ${alive} alive, ${destroyed} destroyed`, `${face} ${alive} x${destroyed}`);

export const classicArt: Art<Arena> = {
  title: "Classic",
  aim: "Destroy all hives, snipes, ghosts.",
  grid: { cols: 40, rows: 25 },
  handling: { canRun: true, oppositesCancel: true },
  legend: [
    { glyphs: "ôô", ink: Colour.white, meaning: "You: running, you cannot fire" },
    { glyphs: "┌┐", ink: Colour.yellow, meaning: "Hive: makes snipes. 50 points" },
    { glyphs: "☺→", ink: Colour.green, meaning: "Snipe: throws spears. 1 point" },
    { glyphs: "☻", ink: Colour.magenta, meaning: "Ghost: blows up beside you" },
    { glyphs: "→", ink: Colour.brightGreen, meaning: "Spear: deadly to everything" },
    { glyphs: "○☼", ink: Colour.yellow, meaning: "Bullet: your own can kill you" },
    { glyphs: "══", ink: Colour.brightBlue, meaning: "Wall: electric from skill M" },
    { glyphs: "x7", ink: Colour.grey, meaning: "In the top rows: 7 destroyed" },
  ],
  describe: (rules) => `Classic ${skillOf(rules).code}, ${MODES[rules.mode].name}`,
  verbs: { move: "Move", fire: "Fire" },
  locate: (moment, seat) => shifted(moment.view.maze, whereShown(moment, seat)?.cell ?? 0, 0, 1),
  pan: (view, from, cols, rows) => shifted(view.maze, from, cols, rows),
  draw: drawField,
  listen,
  bearings: () => [],

  drawMap(screen, moment, lens, isRadar) {
    drawMazeMap(screen, lens.area, moment.view.maze, blips(moment, lens, isRadar), isRadar ? lens.centre : undefined);
  },

  gauges({ known, view }, { followed }) {
    const { lives = 0, score = 0 } = playerAt(view, followed) ?? {};
    const time = minutesAndSeconds(secondsOf(known));
    return [grey(`Skill ${view.skill.code}`), grey(`Lives ${lives}`), grey(`Score ${score}`), grey(time)];
  },

  census({ view: { hives, snipes, skill, snipesDestroyed, ghostsDestroyed } }) {
    const ghosts = filled(snipes).filter(({ isGhost }) => isGhost).length;
    return [
      grey(`Hives ${hives.length}/${skill.hives}`),
      headcount("Snipes", "☺", filled(snipes).length - ghosts, snipesDestroyed),
      headcount("Ghosts", "☻", ghosts, ghostsDestroyed),
    ];
  },

  announce({ kind, seat, detail }, nameOf) {
    const culprit = detail === NOBODY ? "A spear" : detail === seat ? "A ricochet" : nameOf(detail);
    if (kind === Happening.hiveDied) return `${detail === NOBODY ? "A spear" : nameOf(detail)} destroyed a hive`;
    if (kind === Happening.playerShot) return `${culprit} got ${nameOf(seat)}`;
    if (kind === Happening.playerShocked) return `${nameOf(seat)} was electrocuted`;
    return kind === Happening.playerBlasted ? `A ghost got ${nameOf(seat)}` : undefined;
  },
};
