import { PLAYER } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Arena, EventKind, PropKind, QueenKind } from "../../../shared/games/snipes/rules/world.ts";
import { type Cell, colsTo, rowsTo } from "../../../shared/grid/grid.ts";
import type { GameEvent } from "../../../shared/protocol/packing.ts";
import { filled } from "../../../shared/protocol/slots.ts";
import type { CameraTarget, LegendEntry } from "../../render/client-game.ts";
import type { RenderFrame } from "../../render/game-source.ts";
import { Colour } from "../../screen/palette.ts";
import type { Area, Screen } from "../../screen/screen.ts";
import { drawSpans } from "../../widgets/dialog.ts";
import { queenHint, THINGS } from "./legend.ts";

const TIP_MS = 4500;
/** The level's caption has gone by then. */
const QUIET_TICKS = 3 * PLAYER.wipeTicks;
/** A thing is met when it is this near, which is on the smallest screen or just off it. */
const NEAR = { cols: 26, rows: 8 };

/** Each thing's entry in the help, and where there are such things. */
function meetings(arena: Arena, followed: number, isUnlit: (cell: Cell) => boolean): [LegendEntry, Cell[]][] {
  const cells = <Thing extends { cell: Cell }>(things: readonly Thing[], isWanted = (_: Thing) => true) =>
    things.filter(isWanted).map(({ cell }) => cell);
  const { tick } = arena;
  const hives = arena.hives.filter(({ side }) => side === undefined);
  const props = filled(arena.props);
  return [
    ...Object.values(QueenKind).map((kind): [LegendEntry, Cell[]] => [
      queenHint(kind),
      cells(hives, (hive) => hive.isQueen && hive.queenKind === kind),
    ]),
    [THINGS.shield, cells(hives, ({ shieldUntil }) => tick < shieldUntil)],
    [THINGS.gate, cells(arena.gates)],
    [THINGS.eyes, cells(filled(arena.snipes), ({ cell }) => isUnlit(cell))],
    [THINGS.bud, cells(hives, ({ growsAt }) => growsAt > 0)],
    [THINGS.barrel, cells(props, ({ kind }) => kind === PropKind.barrel)],
    [THINGS.crackedWall, cells(props, ({ kind }) => kind !== PropKind.barrel)],
    [THINGS.teleporter, [...arena.teleporters]],
    [THINGS.offer, cells(arena.offers, ({ seat }) => seat === followed)],
  ];
}

/** Explains each thing once, when a player first meets it. */
export class Tips {
  private readonly told = new Set<string>();
  private tip: LegendEntry | undefined;
  private until = Number.NEGATIVE_INFINITY;
  private checkedTick = 0;

  update(
    { snapshot, seat, now }: RenderFrame<Arena>,
    events: readonly GameEvent[],
    { centre, followed }: CameraTarget,
    isUnlit: (cell: Cell) => boolean,
  ): void {
    const withered = events.find(({ kind, detail }) => kind === EventKind.withered && detail > 0);
    if (withered) this.show({ glyphs: "", fg: Colour.white, meaning: "No hives left: far snipes wither" }, now);
    const hasChosen = this.tip === THINGS.offer && !snapshot.offers.some((offer) => offer.seat === seat);
    if (snapshot.clearedAt > 0 || hasChosen) this.until = now;
    if (now < this.until || snapshot.tick === this.checkedTick) return;
    this.checkedTick = snapshot.tick;
    this.tip = undefined;
    const { maze, tick, levelStart, clearedAt } = snapshot;
    if (seat !== followed || clearedAt > 0 || tick < levelStart + QUIET_TICKS) return;
    const isNear = (cell: Cell) =>
      Math.abs(colsTo(maze, centre, cell)) <= NEAR.cols && Math.abs(rowsTo(maze, centre, cell)) <= NEAR.rows;
    const [tip] =
      meetings(snapshot, followed, isUnlit).find(
        ([{ meaning }, cells]) => !this.told.has(meaning) && cells.some(isNear),
      ) ?? [];
    if (tip) this.show(tip, now);
  }

  private show(tip: LegendEntry, now: number): void {
    this.tip = tip;
    this.told.add(tip.meaning);
    this.until = now + TIP_MS;
  }

  /** On the second row, since the first is for the Queen's health. */
  draw(screen: Screen, area: Area): void {
    if (!this.tip) return;
    const { glyphs, fg, bg = Colour.black, meaning } = this.tip;
    drawSpans(
      screen,
      { ...area, row: area.row + 1 },
      [{ text: " " }, { text: glyphs, fg, bg }, { text: ` ${meaning} ` }],
      Colour.blue,
    );
  }
}
