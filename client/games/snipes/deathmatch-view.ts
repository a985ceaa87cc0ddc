import { playerAt } from "../../../shared/games/maze/player.ts";
import {
  deathmatch,
  leaderOf,
  leadersOf,
  padsOf,
  pointsOf,
  ticksToGun,
} from "../../../shared/games/snipes/modes/deathmatch.ts";
import { PICKUP, TICK_RATE } from "../../../shared/games/snipes/rules/tuning.ts";
import { EventKind } from "../../../shared/games/snipes/rules/world.ts";
import { shifted } from "../../../shared/grid/grid.ts";
import { Colour } from "../../screen/palette.ts";
import { clockItem, entrance, isInFight } from "./battle-view.ts";
import { type ModeView, rivalItem } from "./mode-view.ts";
import { PRIZE_SPRITES } from "./sprites.ts";
import { ZONE_STYLES, type ZoneStyle } from "./zones.ts";

const STYLE: ZoneStyle = {
  ...ZONE_STYLES.halls,
  joints: ZONE_STYLES.grid.joints,
  fg: Colour.brown,
  floorFg: Colour.darkGrey,
};

export const deathmatchView: ModeView = {
  describe: () => deathmatch.name,

  status(arena, { followed, nameOf }) {
    const [player, leader] = [playerAt(arena, followed), leaderOf(arena)];
    const [points, best] = [player ? pointsOf(player) : 0, leadersOf(arena).map(pointsOf)[0] ?? 0];
    const lead = leader ? `${nameOf(leader.seat)} leads with ${best}` : `Tied at ${best}`;
    return [
      clockItem(arena, "Sudden death"),
      { text: `Score ${points}`, short: `${points}` },
      {
        text: lead,
        short: leader ? `${nameOf(leader.seat)} ${best}` : "Tied",
        fg: leader === player ? Colour.brightGreen : Colour.yellow,
      },
    ];
  },

  hints: rivalItem,

  styleAt: () => STYLE,

  drawFloor(viewport, { maze, tick, pickups }) {
    for (const pad of padsOf(maze)) {
      const { glyph, fg } = PRIZE_SPRITES[pad.prize];
      viewport.drawRows(shifted(maze, pad.cell, -1, -1), ["┌   ┐", "", "└   ┘"], fg);
      if (pickups.some(({ cell }) => cell === pad.cell)) continue;
      const seconds = Math.ceil((ticksToGun(pad, tick) || PICKUP.waitTicks) / TICK_RATE);
      viewport.draw(pad.cell, `${glyph}${String(seconds).padStart(2)}`, Colour.grey);
    }
  },

  drawCaptions(screen, arena, { area }) {
    if (arena.tick >= arena.clockTicks && !deathmatch.isOver(arena))
      screen.centre(area.row, " Sudden death: the first to lead wins ", Colour.yellow, Colour.red);
  },

  drawEntrance: entrance(() => [deathmatch.name, deathmatch.description]),

  pointsFor({ kind, seat, detail }, followed) {
    if (kind === EventKind.playerShot) return detail === followed ? "+1" : undefined;
    return seat === followed && kind === EventKind.playerBitten ? "-1" : undefined;
  },

  revealed(arena) {
    const leader = leaderOf(arena);
    return leader ? [leader.seat] : [];
  },

  interestIn: (arena, player) => 2 * Number(isInFight(arena, player)) + Number(leadersOf(arena).includes(player)),
};
