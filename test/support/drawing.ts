import { Viewport } from "../../client/games/maze/viewport.ts";
import { snipesClient } from "../../client/games/snipes/game.ts";
import { viewOf } from "../../client/games/snipes/mode-views.ts";
import { Scenery } from "../../client/games/snipes/scenery.ts";
import type { FieldRenderer } from "../../client/render/client-game.ts";
import { fgOf, glyphOf, Screen } from "../../client/screen/screen.ts";
import type { Arena, World } from "../../shared/games/snipes/rules/world.ts";
import { type Cell, cellsOf, shifted } from "../../shared/grid/grid.ts";
import type { GameEvent } from "../../shared/protocol/packing.ts";

export const rowsOf = (screen: Screen): string[] =>
  Array.from({ length: screen.rows }, (_, row) =>
    String.fromCharCode(...screen.cells.slice(row * screen.cols, (row + 1) * screen.cols).map(glyphOf)),
  );

export const sceneryOf = (arena: Arena) => new Scenery(arena.maze, (cell) => viewOf(arena).styleAt(arena, cell));

interface Staging {
  now?: number;
  centre?: Cell;
  screen?: Screen;
  /** Each happened at time 0, unless it says otherwise. */
  events?: (GameEvent & { at?: number })[];
  /** One that has seen earlier frames. */
  field?: FieldRenderer<Arena>;
}

/** The field as seat 0 sees it, long after the wipe. */
export function drawn(
  world: World,
  {
    now = 0,
    centre,
    screen = new Screen(60, 20),
    events = [],
    field = snipesClient.renderer.createField(),
  }: Staging = {},
) {
  const settled = { ...world, levelStart: 0, players: world.players.map((player) => ({ ...player, since: -100 })) };
  const { tick } = world;
  const frame = {
    snapshot: settled,
    predicted: settled,
    interpolatedTick: tick,
    predictedTick: tick,
    seat: 0,
    now,
    events: events.map((event) => ({ at: 0, ...event })),
  };
  const target = { centre: centre ?? snipesClient.camera.locate(frame, 0), followed: 0 };
  field.update!(frame, events, target);
  field.draw(screen, frame, { ...target, area: screen.area, seats: [], nameOf: (seat) => ["AA", "JB"][seat]! });
  const rows = rowsOf(screen);
  const viewport = new Viewport(screen, screen.area, world.maze, target.centre);
  const floor = sceneryOf(world).tiles;
  const tileAt = (cell: Cell) => {
    const { col, row } = viewport.toScreen(cell);
    return screen.cells[row * screen.cols + col]!;
  };
  return {
    screen,
    rows,
    text: rows.join("\n"),
    tileAt,
    fgAt: (glyphs: string) => fgOf(screen.cells[rows.join("").indexOf(glyphs)]!),
    /** A part of the field, with a dot for blank or untouched floor. */
    picture: (corner: Cell, cols: number, height: number): string[] =>
      Array.from({ length: height }, (_, dy) =>
        cellsOf(world.maze, shifted(world.maze, corner, 0, dy), { cols, rows: 1 })
          .map((cell) =>
            tileAt(cell) === 0x20 || (!world.maze.walls[cell] && tileAt(cell) === floor[cell])
              ? "."
              : String.fromCharCode(glyphOf(tileAt(cell))),
          )
          .join(""),
      ),
  };
}
