import { type Arena, modeOf } from "../../../shared/games/snipes/rules/world.ts";
import type { ClientGame } from "../../render/client-game.ts";
import { mazeCamera } from "../maze/camera.ts";
import { peopleRenderer } from "../maze/people.ts";
import { SnipesField } from "./field.ts";
import { CHAPTERS, LEGEND } from "./legend.ts";
import { drawMap } from "./map.ts";
import { soundsBetween } from "./sounds.ts";
import { announce, hints, status } from "./status.ts";

export const snipesClient: ClientGame<Arena> = {
  info: {
    title: "Snipes",
    aim: "Destroy every hive and every snipe.",
    legend: LEGEND,
    chapters: CHAPTERS,
    describe: (settings) => `Snipes ${modeOf(settings).name}, from level ${settings.level}`,
  },
  controls: { verbs: { move: "Move", fire: "Fire" } },
  layout: {},
  camera: mazeCamera,
  renderer: { createField: () => new SnipesField(), drawPeople: peopleRenderer({ modeOf, nameRow: 2 }), drawMap },
  hud: { status, hints, announce },
  sounds: soundsBetween,
};
