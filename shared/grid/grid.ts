import { type Direction, dxOf, dyOf } from "./heading.ts";

/** A field of character cells whose opposite edges are joined. */
export interface Grid {
  width: number;
  height: number;
}

/** A place on a grid, counted row by row. A sprite is at its top-left cell. */
export type Cell = number;

export interface Size {
  cols: number;
  rows: number;
}

/** A row is as tall on screen as this many columns are wide. */
export const ROW_COLS = 2;

export const ONE_CELL: Size = { cols: 1, rows: 1 };

// The hot path. `| 0` keeps V8 in integer arithmetic: a single -0 would turn every later division to floats.

export function wrap(value: number, length: number): number {
  return (value >= 0 && value < length ? value : ((value % length) + length) % length) | 0;
}

export const xOf = (grid: Grid, cell: Cell): number => ((cell | 0) % grid.width) | 0;
export const yOf = (grid: Grid, cell: Cell): number => ((cell | 0) / grid.width) | 0;

export const cellAt = (grid: Grid, x: number, y: number): Cell =>
  wrap(y | 0, grid.height) * grid.width + wrap(x | 0, grid.width);

export function shifted(grid: Grid, cell: Cell, dx: number, dy: number): Cell {
  const y = yOf(grid, cell);
  return cellAt(grid, cell - y * grid.width + dx, y + dy);
}

export const stepped = (grid: Grid, cell: Cell, direction: Direction, steps = 1): Cell =>
  shifted(grid, cell, dxOf(direction) * steps, dyOf(direction) * steps);

function shortestOffset(offset: number, length: number): number {
  const half = length >> 1;
  return offset < -half ? offset + length : offset >= length - half ? offset - length : offset;
}

/** Columns from one cell to another, the short way round. */
export const colsTo = (grid: Grid, from: Cell, to: Cell): number =>
  shortestOffset(xOf(grid, to) - xOf(grid, from), grid.width);

/** Rows from one cell to another, the short way round. */
export const rowsTo = (grid: Grid, from: Cell, to: Cell): number =>
  shortestOffset(yOf(grid, to) - yOf(grid, from), grid.height);

export const distance = (grid: Grid, from: Cell, to: Cell): number =>
  Math.abs(colsTo(grid, from, to)) + Math.abs(rowsTo(grid, from, to));

/** The first of the nearest cells. Every step of every snipe asks, so it makes no closure. */
export function nearestTo(grid: Grid, from: Cell, cells: readonly Cell[]): Cell | undefined {
  let nearest: Cell | undefined;
  let least = grid.width + grid.height;
  for (const cell of cells) {
    const away = distance(grid, from, cell);
    if (away >= least) continue;
    nearest = cell;
    least = away;
  }
  return nearest;
}

export function overlaps(grid: Grid, a: Cell, sizeOfA: Size, b: Cell, sizeOfB: Size): boolean {
  const rows = rowsTo(grid, a, b);
  if (rows >= sizeOfA.rows || -rows >= sizeOfB.rows) return false;
  const cols = colsTo(grid, a, b);
  return cols < sizeOfA.cols && -cols < sizeOfB.cols;
}

/** One number for each cell of a grid; 0 means that nothing is there. */
type Layer = Uint8Array | Uint16Array;

/** The highest mark under a sprite, other than its own. */
export function markUnder(grid: Grid, layer: Layer, cell: Cell, size: Size, own = 0): number {
  const { width } = grid;
  const y = yOf(grid, cell);
  const x = cell - y * width;
  let highest = 0;
  for (let row = 0; row < size.rows; row++) {
    const start = wrap(y + row, grid.height) * width;
    for (let col = x; col < x + size.cols; col++) {
      const found = layer[start + (col < width ? col : col - width)] as number;
      if (found > highest && found !== own) highest = found;
    }
  }
  return highest;
}

export function mark(grid: Grid, layer: Layer, cell: Cell, size: Size, value: number): void {
  const y = yOf(grid, cell);
  const x = cell - y * grid.width;
  for (let row = 0; row < size.rows; row++) {
    for (let col = 0; col < size.cols; col++) layer[cellAt(grid, x + col, y + row)] = value;
  }
}

/** Distance as it looks on the screen, in columns. */
export const screenDistance = (grid: Grid, from: Cell, to: Cell): number =>
  Math.abs(colsTo(grid, from, to)) + ROW_COLS * Math.abs(rowsTo(grid, from, to));

/** The cell of a sprite that is nearest to another cell. */
export function nearestCellOf(grid: Grid, cell: Cell, { cols, rows }: Size, to: Cell): Cell {
  const within = (offset: number, length: number) => Math.max(0, Math.min(length - 1, offset));
  return shifted(grid, cell, within(colsTo(grid, cell, to), cols), within(rowsTo(grid, cell, to), rows));
}

/** A blast is round on the screen, and walls do not stop it. */
export function isInBlast(grid: Grid, centre: Cell, cols: number, cell: Cell): boolean {
  const down = ROW_COLS * Math.abs(rowsTo(grid, centre, cell));
  if (down > cols) return false;
  const across = colsTo(grid, centre, cell);
  return across * across + down * down <= cols * cols;
}

export const cellsOf = (grid: Grid, cell: Cell, { cols, rows }: Size): Cell[] =>
  Array.from({ length: cols * rows }, (_, index) => shifted(grid, cell, index % cols, Math.floor(index / cols)));
