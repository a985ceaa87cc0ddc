import type { Size } from "../../../shared/grid/grid.ts";
import { HIGHEST_START_LEVEL } from "../../../shared/protocol/request.ts";
import { labelOfPad } from "../../controls/keymap.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { type Area, type Screen, SMALLEST_SCREEN } from "../../screen/screen.ts";
import { type Action, inMenu, isKey, runAction, SELECTED_STYLE } from "../../widgets/actions.ts";
import { bannerRows, bannerScale, drawBanner } from "../../widgets/banner.ts";
import { drawFrame, drawSpans, lengthOf, type Span, widestGapOn } from "../../widgets/dialog.ts";
import { cycled, stepper } from "../../widgets/fields.ts";
import { bestOn, dailyRecord, tableQualifier } from "../bests.ts";
import type { AppContext, MenuName, Scene } from "../scene.ts";
import type { Settings } from "../settings.ts";
import { lastGameId } from "../settings.ts";

const MENU_COLS = 40;
const DETAIL_COLS = 14;

interface MenuItem extends Action {
  /** Shown after the label. */
  detail?(style: Omit<Span, "text">): Span[];
}

export class TitleScene implements Scene {
  readonly address = "/";
  readonly hasBackdrop = true;
  private readonly app: AppContext;
  private readonly usualItems: MenuItem[];
  private shownAt: number | undefined;
  private selected = 0;
  private level = 1;
  private readonly askInitials = this.menu("initials");

  constructor(app: AppContext) {
    this.app = app;

    const solo = () => app.enter({ to: "host", game: "snipes", mode: "coop", level: this.level, capacity: 1 });
    const level: MenuItem["detail"] = (style) =>
      stepper(`Level ${this.level}`, DETAIL_COLS - 6, (by) => this.stepLevel(by), style, "Starting level");
    const daily: MenuItem["detail"] = (style) => [{ ...style, text: `${dailyDetail(app.settings)} ` }];
    // The two share a row, which keeps the menu short.
    const initials: MenuItem["detail"] = (style) => [
      { ...style, text: "I  ", label: "", press: this.askInitials, fg: style.bg ? Colour.blue : Colour.yellow },
      { ...style, text: `Initials ${app.initials} `, press: this.askInitials },
    ];
    this.usualItems = [
      { key: "S", label: "Start a New Game", run: solo, detail: level },
      { key: "D", label: "Daily Challenge", run: () => app.enter({ to: "daily" }), detail: daily },
      { key: "Q", label: "Quick Play", run: () => app.enter({ to: "quick", game: "snipes" }) },
      { key: "M", label: "Start Multiplayer", run: this.menu("host") },
      { key: "J", label: "Join Multiplayer", run: this.menu("join") },
      { key: "W", label: "Watch a Game", run: this.menu("watch") },
      { key: "H", label: "High Scores", run: this.menu("scores") },
      { key: "G", label: "More Games", run: this.menu("games") },
      { key: "O", label: "Options", run: this.menu("options"), detail: initials },

      { key: "E", label: "Exit", run: app.platform.exit ?? this.menu("exit") },
    ];
  }

  /** "Continue" is drawn first but counted last, so that the selection stays put when it comes and goes. */
  private get items(): MenuItem[] {
    const id = lastGameId(this.app.settings);
    if (!id) return this.usualItems;
    const detail: MenuItem["detail"] = (style) => [{ ...style, text: `${id}    `.padStart(DETAIL_COLS) }];
    return [...this.usualItems, { key: "C", label: "Continue", run: () => this.app.enter({ to: "join", id }), detail }];
  }

  update(now: number): void {
    this.selected %= this.items.length;
    this.shownAt ??= now;
  }

  draw(screen: Screen, now: number): void {
    const layout = menuLayout(screen, this.items.length, MENU_COLS);
    const menuRows = layout.rows;
    const keysGap = screen.rows > SMALLEST_SCREEN.rows + 1 ? 1 : 0;
    const belowBanner = menuRows + 3 + keysGap;
    const scale = bannerScale(screen.cols, screen.rows - belowBanner - 1);
    const top = Math.max(1, (screen.rows - bannerRows(scale) - belowBanner) >> 1);
    const taglineRow = Math.min(top + bannerRows(scale) + 1, screen.rows - menuRows - 1);
    if (taglineRow >= top + bannerRows(scale))
      drawBanner(screen, top, scale, screen.isCalm ? Number.POSITIVE_INFINITY : now - (this.shownAt ?? now));
    const start = this.level === 1 ? "first" : "later";
    const table = { game: "snipes", table: "solo", start, party: "solo" } as const;
    const best = bestOn(this.app.settings, table);
    const tagline = best > 0 ? `Your best${tableQualifier(table)}: ${best}` : "Destroy the hives. Dodge the snipes.";
    screen.centre(taglineRow, ` ${tagline} `, Colour.grey);
    const menu = { col: (screen.cols - layout.cols) >> 1, row: taglineRow + 1, cols: layout.cols, rows: menuRows };
    drawFrame(screen, menu, "");
    const { items, usualItems } = this;
    for (const [index, item] of [...items.slice(usualItems.length), ...usualItems].entries()) {
      const isSelected = screen.device === "keyboard" && item === items[this.selected];
      drawSpans(screen, layout.placeOf(index, menu), this.row(item, isSelected), Colour.blue);
    }
    if (screen.device !== "keyboard") return;
    const { keymap } = this.app;
    const keys = ` ${labelOfPad(keymap, "move")} to move   ${labelOfPad(keymap, "fire")} to fire `;
    screen.centre(menu.row + menuRows + keysGap, keys, Colour.grey);
  }

  private row({ key, label, run, detail }: MenuItem, isSelected: boolean): Span[] {
    const style = { ...(isSelected && SELECTED_STYLE), press: run };
    const details = detail?.(style) ?? [];
    return [
      { ...style, text: ` ${key}  `, label: "", fg: isSelected ? Colour.blue : Colour.yellow },
      { ...style, text: label.padEnd(MENU_COLS - 8 - lengthOf(details)) },
      ...details,
    ];
  }

  private menu(name: MenuName): () => void {
    return () => this.app.showMenu(name, this.level);
  }

  private stepLevel(by: number): void {
    this.level = cycled(this.level, by, HIGHEST_START_LEVEL);
  }

  press(pressed: Key): boolean {
    const key = inMenu(pressed);
    const count = this.items.length;
    if (isKey(key, "ArrowUp")) this.selected = (this.selected + count - 1) % count;
    else if (isKey(key, "ArrowDown")) this.selected = (this.selected + 1) % count;
    else if (isKey(key, "ArrowLeft")) this.stepLevel(-1);
    else if (isKey(key, "ArrowRight")) this.stepLevel(1);
    else if (isKey(key, "I")) this.askInitials();
    else if (isKey(key, "Enter")) return runAction(this.items, { ...key, key: this.items[this.selected]?.key ?? "" });
    else return runAction(this.items, isKey(key, "X") || isKey(key, "Esc") ? { ...key, key: "E" } : key);
    return true;
  }
}

function dailyDetail(settings: Settings): string {
  const { best, streak } = dailyRecord(settings);
  return [best > 0 && best, streak > 0 && `${streak} ${streak === 1 ? "day" : "days"}`].filter(Boolean).join(", ");
}

/** For the banner and the lines round the menu. */
const SPARE_ROWS = 9;

interface MenuLayout extends Size {
  placeOf(index: number, frame: Area): Area;
}

/** A framed list. For a finger its items stand apart, in two columns if the screen is low. */
function menuLayout(screen: Screen, count: number, itemCols: number): MenuLayout {
  const rowsAt = (columns: number, gap: number) => (Math.ceil(count / columns) - 1) * (gap + 1) + 3 + (gap > 1 ? 2 : 0);
  const fits = (columns: number, gap: number) =>
    columns * itemCols <= screen.cols && rowsAt(columns, gap) + SPARE_ROWS <= screen.rows;
  let gap = screen.device === "touch" ? widestGapOn(screen) : 0;
  while (gap > 1 && !fits(1, gap) && !fits(2, gap)) gap--;
  // A finger needs the gap more than the title needs its banner.
  const columns = gap === 0 || fits(1, gap) || 2 * itemCols > screen.cols ? 1 : 2;
  if (rowsAt(columns, gap) > screen.rows) gap = 0;
  const inColumn = Math.ceil(count / columns);
  return {
    cols: columns * itemCols,
    rows: rowsAt(columns, gap),
    placeOf: (index, { col, row }) => ({
      col: col + Math.floor(index / inColumn) * itemCols,
      row: row + (gap > 1 ? 2 : 1) + (index % inColumn) * (gap + 1),
      cols: itemCols,
      rows: 1,
    }),
  };
}
