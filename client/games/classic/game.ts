import { secondsOf } from "../../../shared/games/classic/ranking.ts";
import { skillOf } from "../../../shared/games/classic/skill.ts";
import { type Arena, EventKind, modeOf, NOBODY } from "../../../shared/games/classic/world.ts";
import { playerAt } from "../../../shared/games/maze/player.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { ClientGame, GameHud, StatusItem } from "../../render/client-game.ts";
import { Colour } from "../../screen/palette.ts";
import { minutesAndSeconds } from "../../screen/text.ts";
import { mazeCamera } from "../maze/camera.ts";
import { ghostRenderer } from "../maze/ghost.ts";
import { mapRenderer } from "../maze/map.ts";
import { peopleRenderer } from "../maze/people.ts";
import { drawField, enemyBlips } from "./field.ts";
import { soundsBetween } from "./sounds.ts";

const grey = (text: string, short?: string): StatusItem => ({ text, short, fg: Colour.grey });

const headcount = (name: string, face: string, alive: number, destroyed: number): StatusItem =>
  grey(`${name} ${alive} alive, ${destroyed} destroyed`, `${face} ${alive} x${destroyed}`);

const hud: GameHud<Arena> = {
  status({ snapshot, predicted }, { followed }) {
    const { lives = 0, score = 0 } = playerAt(predicted, followed) ?? {};
    const time = minutesAndSeconds(secondsOf(snapshot));
    return [grey(`Skill ${predicted.skill.code}`), grey(`Lives ${lives}`), grey(`Score ${score}`), grey(time)];
  },

  extraStatus({ predicted: { hives, snipes, skill, snipesDestroyed, ghostsDestroyed } }) {
    const ghosts = filled(snipes).filter(({ isGhost }) => isGhost).length;
    return [
      grey(`Hives ${hives.length}/${skill.hives}`),
      headcount("Snipes", "☺", filled(snipes).length - ghosts, snipesDestroyed),
      headcount("Ghosts", "☻", ghosts, ghostsDestroyed),
    ];
  },

  announce({ kind, seat, detail }, nameOf) {
    const culprit = detail === NOBODY ? "A spear" : detail === seat ? "A ricochet" : nameOf(detail);
    if (kind === EventKind.hiveDied) return `${detail === NOBODY ? "A spear" : nameOf(detail)} destroyed a hive`;
    if (kind === EventKind.playerShot) return `${culprit} got ${nameOf(seat)}`;
    if (kind === EventKind.playerShocked) return `A wall electrocuted ${nameOf(seat)}`;
    return kind === EventKind.playerBlasted ? `A ghost got ${nameOf(seat)}` : undefined;
  },
};

export const classicClient: ClientGame<Arena> = {
  info: {
    title: "Classic",
    aim: "Destroy all hives, snipes, ghosts.",
    legend: [
      { glyphs: "ôô", fg: Colour.white, meaning: "You: running, you cannot fire" },
      { glyphs: "┌┐", fg: Colour.yellow, meaning: "Hive: makes snipes. 50 points" },
      { glyphs: "☺→", fg: Colour.green, meaning: "Snipe: throws spears. 1 point" },
      { glyphs: "☻", fg: Colour.magenta, meaning: "Ghost: blows up beside you" },
      { glyphs: "→", fg: Colour.brightGreen, meaning: "Spear: deadly to everything" },
      { glyphs: "○☼", fg: Colour.yellow, meaning: "Bullet: your own can kill you" },
      { glyphs: "══", fg: Colour.brightBlue, meaning: "Wall: electric from skill M" },
      { glyphs: "x7", fg: Colour.grey, meaning: "In the top rows: 7 destroyed" },
    ],
    describe: (settings) => `Classic ${skillOf(settings).code}, ${modeOf(settings).name}`,
  },
  controls: { verbs: { move: "Move", fire: "Fire" }, canRun: true, oppositesCancel: true, alwaysShowsTips: true },
  layout: { grid: { cols: 40, rows: 25 } },
  camera: mazeCamera,
  renderer: {
    createField: () => ({ draw: drawField }),
    ghost: ghostRenderer(["ôô", "◄►"], () => 0),
    drawPeople: peopleRenderer({ modeOf, nameRow: 0 }),
    drawMap: mapRenderer({ modeOf, enemies: enemyBlips, own: "ô", friend: "ô" }),
  },
  hud,
  sounds: soundsBetween,
};
