import { modeOf } from "../../../shared/games/snipes/modes/index.ts";
import type { Arena } from "../../../shared/games/snipes/rules/world.ts";
import type { ClientGame } from "../../render/client-game.ts";
import { mazeCamera } from "../maze/camera.ts";
import { ghostRenderer } from "../maze/ghost.ts";
import { peopleRenderer } from "../maze/people.ts";
import { SnipesField } from "./field.ts";
import { CHAPTERS, LEGEND } from "./legend.ts";
import { drawMap } from "./map.ts";
import { viewOf } from "./mode-views.ts";
import { soundsBetween } from "./sounds.ts";
import { announce, hints } from "./status.ts";

function featured(arena: Arena): number[] | undefined {
  const { interestIn } = viewOf(arena);
  if (!interestIn) return undefined;
  const players = arena.players
    .filter(({ onMaze }) => onMaze)
    .map((player) => ({ seat: player.seat, interest: interestIn(arena, player) }));
  const most = Math.max(...players.map(({ interest }) => interest));
  return players.filter(({ interest }) => interest === most).map(({ seat }) => seat);
}

export const snipesClient: ClientGame<Arena> = {
  info: {
    title: "Snipes",
    aim: "Destroy every hive and every snipe.",
    legend: LEGEND,
    chapters: CHAPTERS,
    describe: (settings) => viewOf(settings).describe(settings),
  },
  controls: { verbs: { move: "Move", fire: "Fire" } },
  layout: {},
  camera: { ...mazeCamera, featured },
  renderer: {
    createField: () => new SnipesField(),
    drawPeople: peopleRenderer<Arena>({
      modeOf,
      nameRow: 2,
      revealed: (arena) => viewOf(arena).revealed?.(arena) ?? [],
    }),
    drawMap,
    ghost: ghostRenderer<Arena>(["oo", "◂▸", "╌╌"], ({ levelStart }) => levelStart),
  },
  hud: {
    status: ({ snapshot }, viewpoint) => viewOf(snapshot).status(snapshot, viewpoint),
    hints,
    announce: (event, nameOf, arena) => viewOf(arena).announce?.(event, nameOf) ?? announce(event, nameOf),
    showsFeed: (arena) => !modeOf(arena).hasLevels,
  },
  sounds: soundsBetween,
};
