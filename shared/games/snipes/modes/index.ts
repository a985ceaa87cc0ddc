import { coop } from "../../maze/coop.ts";
import { versus } from "../../maze/versus.ts";
import { deathmatch } from "./deathmatch.ts";
import { hiveWar } from "./hive-war.ts";
import type { SnipesMode } from "./mode.ts";
import { withLevels } from "./with-levels.ts";

export const MODES: Record<string, SnipesMode> = {
  versus: withLevels(versus),
  coop: withLevels(coop),
  deathmatch,
  teams: hiveWar,
};

export const modeOf = ({ mode }: { mode: string }): SnipesMode => MODES[mode] as SnipesMode;
