import { type Arena, modeOf } from "../../../shared/games/snipes/rules/world.ts";
import type { ClientGame } from "../../render/client-game.ts";
import { mazeCamera } from "../maze/camera.ts";
import { mapRenderer } from "../maze/map.ts";
import { drawQueenHealth, drawTransition } from "./captions.ts";
import { drawField, enemyBlips } from "./field.ts";
import { LEGEND } from "./legend.ts";
import { soundsBetween } from "./sounds.ts";
import { announce, hints, status } from "./status.ts";

export const snipesClient: ClientGame<Arena> = {
  info: {
    title: "Snipes",
    aim: "Destroy every hive and every snipe.",
    legend: LEGEND,
    describe: (settings) => `${modeOf(settings).name}, from level ${settings.level}`,
  },
  controls: { verbs: { move: "Move", fire: "Fire" } },
  layout: {},
  camera: mazeCamera,
  renderer: {
    draw(screen, frame, viewpoint) {
      drawField(screen, frame, viewpoint);
      drawQueenHealth(screen, frame, viewpoint);
      drawTransition(screen, frame, viewpoint);
    },
    drawMap: mapRenderer({ modeOf, enemies: enemyBlips, own: "☻", friend: "☺" }),
  },
  hud: { status, hints, announce },
  sounds: soundsBetween,
};
