import { expect } from "chai";
import { MAZE } from "../../../shared/games/snipes/rules/tuning.ts";
import { type Cell, stepped } from "../../../shared/grid/grid.ts";
import { inRoom, isOpen, isWall, type Maze, roomOf, SIDES } from "../../../shared/grid/maze.ts";
import { buildMaze } from "../../../shared/grid/maze-builder.ts";
import { distanceFieldTo, waypoint } from "../../../shared/grid/route.ts";
import { anySeed, forAll } from "../../support/brawl.ts";

const anyMaze = anySeed.map((seed) => buildMaze(MAZE, seed));
const middleOf = (maze: Maze, room: number): Cell => inRoom(maze, room, 8, 3);

describe("a maze", () => {
  it("is 19 × 13 rooms, 304 × 91 cells", () => {
    const maze = buildMaze(MAZE, 1);
    expect(maze).to.deep.include({ rooms: { width: 19, height: 13 }, width: 304, height: 91 });
  });

  it("depends on its seed and nothing else", () => {
    expect(buildMaze(MAZE, 7).doors).to.deep.equal(buildMaze(MAZE, 7).doors);
    expect(buildMaze(MAZE, 7).doors).to.not.deep.equal(buildMaze(MAZE, 8).doors);
  });

  it("has a way from every free cell to every other", () => {
    forAll(anyMaze, 8, (maze) => {
      const seen = maze.walls.slice();
      const queue = [middleOf(maze, 0)];
      for (const cell of queue) {
        for (const side of SIDES) {
          const next = stepped(maze, cell, side);
          if (!seen[next]) queue.push(next);
          seen[next] = 1;
        }
      }
      expect(seen.indexOf(0)).to.equal(-1);
    });
  });

  it("has every room connected, and at most a tenth of them dead ends", () => {
    forAll(anyMaze, 60, (maze) => {
      const deadEnds = [...maze.doors.keys()].filter(
        (room) => SIDES.filter((side) => isOpen(maze, room, side)).length === 1,
      );
      expect(deadEnds.length).to.be.at.most(maze.doors.length / 10);
      expect(Math.max(...distanceFieldTo(maze, [0]))).to.be.below(maze.doors.length);
    });
  });

  it("has a wall between two rooms just where there is no door, on the seams too", () => {
    forAll(anyMaze, 5, (maze) => {
      const wrong = [...maze.doors.keys()].filter((room) =>
        SIDES.some((side) => {
          let cell = middleOf(maze, room);
          const goal = middleOf(maze, stepped(maze.rooms, room, side));
          while (cell !== goal && !isWall(maze, cell)) cell = stepped(maze, cell, side);
          return (cell === goal) !== isOpen(maze, room, side);
        }),
      );
      expect(wrong).to.deep.equal([]);
    });
  });

  it("leads from any room to a goal by waypoints", () => {
    forAll(anyMaze, 5, (maze) => {
      const distances = distanceFieldTo(maze, [middleOf(maze, 0)]);
      for (const room of maze.doors.keys()) {
        let cell = middleOf(maze, room);
        for (let doors = distances[room]!; doors > 0; doors--) cell = waypoint(maze, distances, cell)!;
        expect(roomOf(maze, cell)).to.equal(0);
      }
      expect(waypoint(maze, distances, middleOf(maze, 0))).to.equal(undefined);
    });
  });
});
