import type { Size } from "../../shared/grid/grid.ts";
import type { Area, Screen } from "../screen/screen.ts";
import { widestGapOn } from "./dialog.ts";

/** For the banner and the lines round the menu. */
const SPARE_ROWS = 9;

interface MenuLayout extends Size {
  placeOf(index: number, frame: Area): Area;
}

/** A framed list. For a finger its items stand apart, in two columns if the screen is low. */
export function menuLayout(screen: Screen, count: number, itemCols: number): MenuLayout {
  const rowsAt = (columns: number, gap: number) => (Math.ceil(count / columns) - 1) * (gap + 1) + 3 + (gap ? 2 : 0);
  const fits = (columns: number, gap: number) =>
    columns * itemCols <= screen.cols && rowsAt(columns, gap) + SPARE_ROWS <= screen.rows;
  let gap = screen.device === "touch" ? widestGapOn(screen) : 0;
  while (gap > 0 && !fits(1, gap) && !fits(2, gap)) gap--;
  const columns = gap === 0 || fits(1, gap) ? 1 : 2;
  const inColumn = Math.ceil(count / columns);
  return {
    cols: columns * itemCols,
    rows: rowsAt(columns, gap),
    placeOf: (index, { col, row }) => ({
      col: col + Math.floor(index / inColumn) * itemCols,
      row: row + (gap ? 2 : 1) + (index % inColumn) * (gap + 1),
      cols: itemCols,
      rows: 1,
    }),
  };
}
