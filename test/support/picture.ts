// Worlds drawn as text, so that a test of a rule looks like the rule.
//
//   ═ ║ █  walls      ÔÔ  a player,     ╔╗  a hive     @→ ←@  a type A snipe     ↗  a bullet and its heading
//   .      nothing    ◄►  named by      ╚╝             &→ ←&  a type B snipe
//                     00  its seat
//
//   %→  a spitter    $→  a splitter    °  a ghost    #→  a hunter    ¤→  a guard    ⇗  a spear
//   [S]hield  [R]apid fire  [B]omb  [L]ife  [W]ide spread  [P]iercing  [H]eavy
//
//   QQQQQQ  the Brood Queen    HHHHHH  the Huntress    MMMMMM  the Mirror Queen    ┌┐ over └┘  a bud
//   ()  a barrel    «»  a lit one    ▒  a cracked wall, as long as a room's side    ░  one that has been hit
//   <TT>  a teleporter, paired in reading order    a gate, 3 rows tall:  ┊  off    ╎  warning    ┃  live
//   Offers to seat 0:  {T}win  tail {G}un  tri{P}od  {F} trigger  {K} bank  {X} shrapnel  {B}reaker  {S}print  {R}am  {L}ife

import { expect } from "chai";
import { playerAt } from "../../shared/games/maze/player.ts";
import { modeOf } from "../../shared/games/snipes/modes/index.ts";
import { BREEDS } from "../../shared/games/snipes/rules/breeds.ts";
import { bulletAfter } from "../../shared/games/snipes/rules/bullet.ts";
import { gateState } from "../../shared/games/snipes/rules/fixtures.ts";
import { addHive } from "../../shared/games/snipes/rules/hive.ts";
import { emptyLevel } from "../../shared/games/snipes/rules/levels.ts";
import { newPlayer, spawnAt } from "../../shared/games/snipes/rules/player.ts";
import { hivesAt, teamSizeOf } from "../../shared/games/snipes/rules/population.ts";
import { addProp, sizeOfProp } from "../../shared/games/snipes/rules/props.ts";
import { addSnipe } from "../../shared/games/snipes/rules/snipe.ts";
import { spearCell, throwSpear } from "../../shared/games/snipes/rules/spear.ts";
import { BARREL, GATE, HIVE, MAZE, PICKUP, QUEEN, SPREADING } from "../../shared/games/snipes/rules/tuning.ts";
import { Gun, Prize, PropKind, QueenKind, SnipeKind, type World } from "../../shared/games/snipes/rules/world.ts";
import { flyOneCell } from "../../shared/grid/flight.ts";
import {
  type Cell,
  cellAt,
  colsTo,
  type Grid,
  mark,
  rowsTo,
  type Size,
  shifted,
  wrap,
} from "../../shared/grid/grid.ts";
import { dxOf, HEADINGS, Heading } from "../../shared/grid/heading.ts";
import type { Maze } from "../../shared/grid/maze.ts";
import { buildMaze } from "../../shared/grid/maze-builder.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { seeded } from "../../shared/random.ts";

/** A real world, and the part of it that was drawn. */
export interface PicturedWorld extends World {
  frame: { corner: Cell; rows: string[] };
}

interface Staging {
  /** The column and row of the picture's top-left corner. */
  at?: readonly [number, number];
  mode?: string;
  seed?: number;
  /** Whether the drawn hives are the only ones. Otherwise one more, out of reach, keeps the level going. */
  endgame?: boolean;
  /** A field as large as a real maze, for rules that would reach right round the small one. */
  isVast?: boolean;
}

/** How one kind of thing is drawn, how to add it to a world, and how to find it there. */
interface Sprite {
  art: string[];
  add(world: World, cell: Cell): void;
  find(world: World): Cell[];
}

const ARROWS = "↑↗→↘↓↙←↖";
const SPEARS = "⇑⇗⇒⇘⇓⇙⇐⇖";
const WALLS = "═║█";
const EMPTY = ".";
const SEATS = [0, 1, 2, 3, 4, 5, 6, 7];
const SNIPE_FACES = [
  [SnipeKind.a, "@"],
  [SnipeKind.b, "&"],
  [SnipeKind.spitter, "%"],
  [SnipeKind.splitter, "$"],
  [SnipeKind.hunter, "#"],
  [SnipeKind.guard, "¤"],
] as const;
const PRIZE_LETTERS: Record<Prize, string> = {
  [Prize.shield]: "S",
  [Prize.rapid]: "R",
  [Prize.bomb]: "B",
  [Prize.life]: "L",
  [Prize.spread]: "W",
  [Prize.piercing]: "P",
  [Prize.heavy]: "H",
};

const OFFER_LETTERS = "TGPFKXBSRL";
const QUEEN_LETTERS = "QHM";
const GATE_SIZE = { cols: 1, rows: 3 };
/** Each state of a gate, and how long it has yet to go live when it is drawn so. */
const GATE_GLYPHS = [
  ["off", "┊", GATE.warningTicks + 10],
  ["warning", "╎", GATE.warningTicks],
  ["live", "┃", 0],
] as const;

const block = (glyph: string, { cols, rows }: Size): string[] => new Array(rows).fill(glyph.repeat(cols));

function openField(rooms: Grid): Maze {
  const maze = buildMaze({ ...MAZE, rooms }, 0);
  maze.walls.fill(0);
  maze.doors.fill(0xff);
  return maze;
}

const SMALL_FIELD = openField({ width: 4, height: 4 });
const VAST_FIELD = openField(MAZE.rooms);
/** Late enough for the shields of the start to be down. */
const FIRST_TICK = 100;
export const NEVER = Number.MAX_SAFE_INTEGER;

export function spawnSnipe(world: World, kind: SnipeKind, cell: Cell, heading: Heading): void {
  addSnipe(world, { kind, cell, heading, stepsAt: world.tick + BREEDS[kind].stepTicks });
  world.snipesLeft++;
}

export function drop(world: World, prize: Prize, cell: Cell): void {
  world.pickups.push({ cell, prize, vanishesAt: world.tick + PICKUP.waitTicks });
}

function propSprite(art: string[], kind: PropKind, { hits = 0, isLit = false } = {}): Sprite {
  return {
    art,
    add: (world, cell) => addProp(world, { kind, cell, hits, explodesAt: isLit ? world.tick + BARREL.fuseTicks : 0 }),
    find: (world) =>
      filled(world.props)
        .filter((it) => it.kind === kind && it.hits === hits && it.explodesAt > 0 === isLit)
        .map((it) => it.cell),
  };
}

/** Read from the top, so a sprite must come before any that looks like a part of it. Later ones are painted over earlier. */
const SPRITES: Sprite[] = [
  {
    art: ["<TT>"],
    add: (world, cell) => (world.teleporters = [...world.teleporters, cell]),
    find: (world) => [...world.teleporters],
  },
  ...GATE_GLYPHS.map(
    ([state, glyph, ticks]): Sprite => ({
      art: block(glyph, GATE_SIZE),
      add(world, cell) {
        const phase = wrap(-GATE.liveTicks - ticks - world.tick, GATE.periodTicks);
        world.gates = [...world.gates, { cell, size: GATE_SIZE, phase, ...GATE }];
      },
      find: (world) => world.gates.filter((it) => gateState(world, it) === state).map((it) => it.cell),
    }),
  ),
  propSprite(["()"], PropKind.barrel),
  propSprite(["«»"], PropKind.barrel, { isLit: true }),
  ...[PropKind.wallAcross, PropKind.wallDown].flatMap((kind) =>
    [..."▒░"].map((glyph, hits) => propSprite(block(glyph, sizeOfProp(SMALL_FIELD, kind)), kind, { hits })),
  ),
  ...SEATS.map(
    (seat): Sprite => ({
      art: ["ÔÔ", "◄►", `${seat}${seat}`],
      add(world, cell) {
        const player = newPlayer(seat, modeOf(world).firingEndsShield);
        spawnAt(world, player, cell);
        world.players.push({ ...player, since: 0 });
      },
      find: (world) => world.players.filter((it) => it.seat === seat && it.onMaze).map((it) => it.body.cell),
    }),
  ),
  {
    art: ["╔╗", "╚╝"],
    add(world, cell) {
      addHive(world, { cell, hits: 0, unreleased: 20, releasesAt: NEVER });
      world.snipesLeft += 20;
    },
    find: (world) => world.hives.filter((it) => !it.isQueen && it.growsAt === 0).map((it) => it.cell),
  },
  {
    art: ["┌┐", "└┘"],
    add(world, cell) {
      addHive(world, { cell, toughness: 1, unreleased: SPREADING.snipes, growsAt: world.tick + SPREADING.growTicks });
      world.snipesLeft += SPREADING.snipes;
    },
    find: (world) => world.hives.filter((it) => it.growsAt > 0).map((it) => it.cell),
  },
  ...Object.values(QueenKind).map(
    (queenKind): Sprite => ({
      art: block(QUEEN_LETTERS[queenKind]!, QUEEN.size),
      add(world, cell) {
        const asleep = { releasesAt: NEVER, strikesAt: NEVER };
        addHive(world, {
          cell,
          isQueen: true,
          queenKind,
          toughness: QUEEN.firstHits,
          unreleased: QUEEN.guards,
          ...asleep,
        });
        world.snipesLeft += QUEEN.guards;
      },
      find: (world) => world.hives.filter((it) => it.isQueen && it.queenKind === queenKind).map((it) => it.cell),
    }),
  ),
  ...[...OFFER_LETTERS].map(
    (letter, upgrade): Sprite => ({
      art: [`{${letter}}`],
      add(world, cell) {
        world.offers.push({ seat: 0, cell, upgrade });
        playerAt(world, 0)!.offeredAt = world.tick;
      },
      find: (world) => world.offers.filter((it) => it.seat === 0 && it.upgrade === upgrade).map((it) => it.cell),
    }),
  ),
  ...Object.values(Prize).map(
    (prize): Sprite => ({
      art: [`[${PRIZE_LETTERS[prize]}]`],
      add: (world, cell) => drop(world, prize, cell),
      find: (world) => world.pickups.filter((it) => it.prize === prize).map((it) => it.cell),
    }),
  ),
  {
    art: ["°"],
    add: (world, cell) => spawnSnipe(world, SnipeKind.ghost, cell, Heading.right),
    find: (world) =>
      filled(world.snipes)
        .filter((it) => it.kind === SnipeKind.ghost)
        .map((it) => it.cell),
  },
  ...HEADINGS.map(
    (heading): Sprite => ({
      art: [SPEARS[heading]!],
      add: (world, cell) => throwSpear(world, cell, heading),
      find: (world) =>
        filled(world.spears)
          .filter((it) => it.heading === heading)
          .map((it) => spearCell(world.maze, it, world.tick)),
    }),
  ),
  ...SNIPE_FACES.flatMap(([kind, face]) =>
    HEADINGS.map(
      (heading): Sprite => ({
        art: [dxOf(heading) < 0 ? ARROWS[heading] + face : face + ARROWS[heading]],
        add: (world, cell) => spawnSnipe(world, kind, cell, heading),
        find: (world) =>
          filled(world.snipes)
            .filter((it) => it.kind === kind && it.heading === heading)
            .map((it) => it.cell),
      }),
    ),
  ),
  ...HEADINGS.map(
    (heading): Sprite => ({
      art: [ARROWS[heading]!],
      add(world, origin) {
        const trajectory = { origin, heading, start: world.tick + 1 };
        world.bullets.push(
          bulletAfter(world.maze, { slot: world.bullets.length, owner: 0, gun: Gun.plain, trajectory }, 0),
        );
      },
      find: (world) =>
        filled(world.bullets)
          .filter((it) => it.heading === heading)
          .map((it) => it.cell),
    }),
  ),
];

const rowsOf = (text: string): string[] => text.trim().split(/\s*\n\s*/);

const glyphsOf = (rows: string[]) => rows.flatMap((row, y) => [...row].map((glyph, x) => ({ glyph, x, y })));

/** A picture without its indentation, to compare with what `render` gives. */
export const picture = (text: string): string => rowsOf(text).join("\n");

/** Builds a world on an open, wrapping field of 64 × 28. Drawn bullets are seat 0's, and drawn hives are asleep. */
export function worldFrom(text: string, staging: Staging = {}): PicturedWorld {
  const { at = [8, 8], mode = "versus", seed = 1, endgame = false, isVast = false } = staging;
  const maze = structuredClone(isVast ? VAST_FIELD : SMALL_FIELD);
  const world: PicturedWorld = {
    frame: { corner: cellAt(maze, ...at), rows: rowsOf(text) },
    tick: FIRST_TICK,
    mode,
    clockTicks: modeOf({ mode }).clockTicks ?? 0,
    builtFor: 2,
    ...emptyLevel(1, FIRST_TICK, maze),
    players: [],
    seed,
    random: seeded(seed),
    teamSize: 1,
    plannedHives: 0,
    buds: 0,
    sentTo: [],
  };
  addDrawnThings(world);
  // Bullets need an owner, and a world with nobody in it would be over.
  if (!playerAt(world, 0)) world.players.push({ ...newPlayer(0), since: NEVER });
  world.players.sort((a, b) => a.seat - b.seat);
  if (!endgame) {
    addHive(world, { cell: cellIn(world, -4, -4), releasesAt: NEVER });
    // Nothing may bump into it.
    mark(maze, world.occupants, cellIn(world, -4, -4), HIVE.size, 0);
  }
  world.teamSize = teamSizeOf(world);
  world.plannedHives = hivesAt(1, world.teamSize);
  return world;
}

function addDrawnThings(world: PicturedWorld): void {
  const unread = world.frame.rows.map((row) => [...row]);
  const drawn = glyphsOf(world.frame.rows).filter(({ glyph }) => glyph !== EMPTY);
  for (const { art, add } of SPRITES) {
    const parts = glyphsOf(art);
    for (const { x, y } of drawn) {
      if (!parts.every((part) => unread[y + part.y]?.[x + part.x] === part.glyph)) continue;
      for (const part of parts) unread[y + part.y]![x + part.x] = EMPTY;
      add(world, cellIn(world, x, y));
    }
  }
  for (const { glyph, x, y } of glyphsOf(unread.map((row) => row.join("")))) {
    if (WALLS.includes(glyph)) world.maze.walls[cellIn(world, x, y)] = 1;
    else if (glyph !== EMPTY) throw new Error(`The "${glyph}" at column ${x}, row ${y} is part of nothing.`);
  }
}

/** The cell at a column and row of the picture. */
export const cellIn = (world: PicturedWorld, x: number, y: number): Cell =>
  shifted(world.maze, world.frame.corner, x, y);

function paint(world: PicturedWorld, things: { art: string[]; cell: Cell }[]): string {
  const { maze, frame } = world;
  const glyphs = new Map<Cell, string>();
  for (const { art, cell } of things) {
    for (const { glyph, x, y } of glyphsOf(art)) glyphs.set(shifted(maze, cell, x, y), glyph);
  }
  const shown = (drawn: string, x: number, y: number) =>
    glyphs.get(cellIn(world, x, y)) ?? (WALLS.includes(drawn) ? drawn : EMPTY);
  return frame.rows.map((row, y) => [...row].map((drawn, x) => shown(drawn, x, y)).join("")).join("\n");
}

/** What is now inside the frame that the world was drawn in. */
export const render = (world: PicturedWorld): string =>
  paint(
    world,
    SPRITES.flatMap(({ art, find }) => find(world).map((cell) => ({ art, cell }))),
  );

export function expectPicture(world: PicturedWorld, text: string): void {
  expect(render(world)).to.equal(picture(text));
}

/** The walls, and a `*` on each of the next so many cells of the first bullet's flight. */
export function renderFlight(world: PicturedWorld, cells: number): string {
  const flight = { ...world.bullets[0]! };
  const stars = Array.from({ length: cells }, () => {
    flyOneCell(world.maze, flight);
    return { art: ["*"], cell: flight.cell };
  });
  return paint(world, stars);
}

/** The columns and rows from the picture's corner to a cell, the short way round. */
export const positionOf = ({ maze, frame }: PicturedWorld, cell: Cell): [number, number] => [
  colsTo(maze, frame.corner, cell),
  rowsTo(maze, frame.corner, cell),
];

/** Checks a picture clear of the seams, and then with a seam between each pair of its columns and of its rows. */
export function everywhere(text: string, check: (world: PicturedWorld) => void, staging: Staging = {}): void {
  const rows = rowsOf(text);
  const width = rows[0]!.length;
  const corners: [number, number][] = [[8, 8]];
  for (let cut = 0; cut < Math.max(width, rows.length); cut++) corners.push([-(cut % width), -(cut % rows.length)]);
  for (const at of corners) {
    try {
      check(worldFrom(text, { ...staging, at }));
    } catch (error) {
      if (error instanceof Error) error.message += ` (with the picture's corner at ${at.join(", ")})`;
      throw error;
    }
  }
}
