// Classic's worlds drawn as text.
//
//   #  a wall    ôô  a player (the second is 11)    ┌┐  a hive    ☺→ ←☺  a snipe    ☻  a ghost
//   ○  a bullet  ◄►                                 └┘            |      a spear    *  an explosion
import { expect } from "chai";
import { addHive, addSnipe, emptyArena, mazeOf } from "../../shared/games/classic/collision.ts";
import { classic } from "../../shared/games/classic/game.ts";
import { newPlayer, standingAt } from "../../shared/games/classic/player.ts";
import { readSkill, type Skill } from "../../shared/games/classic/skill.ts";
import { EXPLOSION_MARK, NOBODY, type World } from "../../shared/games/classic/world.ts";
import { spawn } from "../../shared/games/maze/rewind.ts";
import { cellAt } from "../../shared/grid/grid.ts";
import { dxOf, Heading } from "../../shared/grid/heading.ts";
import { IDLE, type Input } from "../../shared/protocol/input.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { seeded } from "../../shared/random.ts";

const NEVER = 1e9;
const MAZE = mazeOf(1);

const rowsOf = (picture: string) => picture.trim().split(/\s+/);

/** Snipes and hives are asleep until a test wakes them. One more hive, far away, keeps the game going. */
export function worldFrom(picture: string, code = "A1", mode: string = "versus", seed = 1): World {
  const maze = { ...MAZE, walls: new Uint8Array(MAZE.walls.length) };
  const world = { ...emptyArena(maze, readSkill(code) as Skill, mode), random: seeded(seed) };
  for (const [y, row] of rowsOf(picture).entries()) {
    for (const [x, glyph] of [...row].entries()) {
      const cell = cellAt(maze, x, y);
      const pair = row.slice(x, x + 2);
      if (glyph === "#") maze.walls[cell] = 1;
      if (glyph === "┌") addHive(world, cell);
      if (pair === "ôô" || pair === "11") {
        const player = newPlayer(pair === "ôô" ? 0 : 1, world.skill.lives);
        world.players[player.seat] = player;
        spawn(world, player, standingAt(cell));
      }
      if (pair === "☺→" || pair === "←☺" || glyph === "☻") {
        const heading = pair === "←☺" ? Heading.left : Heading.right;
        const isGhost = glyph === "☻";
        addSnipe(world, {
          slot: world.snipes.length,
          cell,
          heading,
          isGhost,
          actsAt: NEVER,
          sense: 1,
          isStraying: false,
        });
      }
    }
  }
  addHive(world, cellAt(maze, 70, 70));
  for (const hive of world.hives) hive.triesAt = NEVER;
  return world;
}

export function expectPicture(world: World, picture: string): void {
  const { maze, occupants } = world;
  const glyphs = new Map<number, string>();
  const paint = (cell: number, ...rows: string[]) => {
    for (const [y, row] of rows.entries())
      for (const [x, glyph] of [...row].entries()) glyphs.set(cell + y * maze.width + x, glyph);
  };
  for (const { cell } of world.hives) paint(cell, "┌┐", "└┘");
  for (const { cell, heading, isGhost } of filled(world.snipes))
    paint(cell, isGhost ? "☻" : dxOf(heading) < 0 ? "←☺" : "☺→");
  for (const { body, seat, onMaze } of world.players) if (onMaze) paint(body.cell, seat ? "11" : "ôô", "◄►");
  for (const { cell, owner } of filled(world.shots)) paint(cell, owner === NOBODY ? "|" : "○");
  const glyphAt = (cell: number) =>
    maze.walls[cell] ? "#" : occupants[cell] === EXPLOSION_MARK ? "*" : (glyphs.get(cell) ?? ".");
  const drawn = rowsOf(picture).map((row, y) => [...row].map((_, x) => glyphAt(cellAt(maze, x, y))).join(""));
  expect(drawn.join("\n")).to.equal(rowsOf(picture).join("\n"));
}

export const hold = (world: World, keys: Partial<Input>, seat = 0) =>
  classic.rules.applyInput(world, seat, { ...IDLE, tick: world.tick + 1, lagTicks: 0, ...keys });

export const play = (world: World, ticks = 1) => Array.from({ length: ticks }, () => classic.rules.step(world)).flat();

export function fireOnce(world: World, fire: Heading): void {
  hold(world, { fire });
  play(world);
  hold(world, {});
}

export function addSpear(world: World, x: number, y: number, heading: Heading): void {
  world.shots.push({ cell: cellAt(world.maze, x, y), heading, owner: NOBODY, bounces: 0, at: world.tick, lagTicks: 0 });
}
