import { deathmatch } from "../../../shared/games/snipes/modes/deathmatch.ts";
import { hiveWar } from "../../../shared/games/snipes/modes/hive-war.ts";
import { modeOf } from "../../../shared/games/snipes/modes/index.ts";
import { deathmatchView } from "./deathmatch-view.ts";
import { hiveWarView } from "./hive-war-view.ts";
import { levelsView } from "./levels-view.ts";
import type { ModeView } from "./mode-view.ts";

const VIEWS = new Map([
  [deathmatch, deathmatchView],
  [hiveWar, hiveWarView],
]);

export const viewOf = (arena: { mode: string }): ModeView => VIEWS.get(modeOf(arena)) ?? levelsView;
