import { HIGHEST_START_LEVEL } from "../../../shared/protocol/request.ts";
import { labelOfPad } from "../../controls/keymap.ts";
import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import { type Screen, SMALLEST_SCREEN } from "../../screen/screen.ts";
import { type Action, inMenu, isKey, runAction } from "../../widgets/actions.ts";
import { bannerRows, bannerScale, drawBanner } from "../../widgets/banner.ts";
import { drawFrame, drawSpans, type Span } from "../../widgets/dialog.ts";
import { cycled, stepper } from "../../widgets/fields.ts";
import { menuLayout } from "../../widgets/menu-layout.ts";
import { IdFormScene } from "../id-form.ts";
import type { AppContext, Scene } from "../scene.ts";
import { DosPromptScene } from "./dos-prompt.ts";
import { HighScoresScene } from "./high-scores.ts";
import { HostFormScene } from "./host-form.ts";
import { InitialsScene } from "./initials.ts";
import { MoreGamesScene } from "./more-games.ts";
import { OptionsScene } from "./options.ts";
import { WatchListScene } from "./watch-list.ts";

const MENU_COLS = 40;
const DETAIL_COLS = 14;

export class TitleScene implements Scene {
  readonly address = "/";
  private readonly app: AppContext;
  private readonly items: Action[];
  private firstDrawnAt: number | undefined;
  private selected = 0;
  private level = 1;

  constructor(app: AppContext) {
    this.app = app;
    const solo = () => app.enter({ to: "host", game: "snipes", mode: "coop", level: this.level, capacity: 1 });
    this.items = [
      { key: "S", label: "Start a New Game", run: solo },
      { key: "Q", label: "Quick Play", run: () => app.enter({ to: "quick", game: "snipes" }) },
      { key: "M", label: "Start Multiplayer", run: () => app.show(new HostFormScene(app, this.level)) },
      { key: "J", label: "Join Multiplayer", run: () => app.show(new IdFormScene(app, "join")) },
      { key: "W", label: "Watch a Game", run: () => app.show(new WatchListScene(app)) },
      { key: "H", label: "High Scores", run: () => app.show(new HighScoresScene(app)) },
      { key: "G", label: "More Games", run: () => app.show(new MoreGamesScene(app)) },
      { key: "O", label: "Options", run: () => app.show(new OptionsScene(app)) },
      { key: "I", label: "Initials", run: () => app.show(new InitialsScene(app)) },
      { key: "E", label: "Exit", run: app.platform.exit ?? (() => app.show(new DosPromptScene(app))) },
    ];
  }

  draw(screen: Screen, now: number): void {
    this.firstDrawnAt ??= now;
    this.app.demo.drawBehindMenu(screen);
    const layout = menuLayout(screen, this.items.length, MENU_COLS);
    const menuRows = layout.rows;
    const keysGap = screen.rows > SMALLEST_SCREEN.rows + 1 ? 1 : 0;
    const belowBanner = menuRows + 3 + keysGap;
    const scale = bannerScale(screen.cols, screen.rows - belowBanner - 1);
    const top = Math.max(1, (screen.rows - bannerRows(scale) - belowBanner) >> 1);
    drawBanner(screen, top, scale, screen.isCalm ? Number.POSITIVE_INFINITY : now - this.firstDrawnAt);

    const taglineRow = top + bannerRows(scale) + 1;
    screen.centre(taglineRow, " Destroy the hives. Dodge the snipes. ", Colour.grey);
    const menu = { col: (screen.cols - layout.cols) >> 1, row: taglineRow + 1, cols: layout.cols, rows: menuRows };
    drawFrame(screen, menu, "");
    for (const [index, item] of this.items.entries()) {
      drawSpans(
        screen,
        layout.placeOf(index, menu),
        this.row(item, screen.device === "keyboard" ? index : -1),
        Colour.blue,
      );
    }
    if (screen.device !== "keyboard") return;
    const { move, fire } = this.app.settings.keymap;
    screen.centre(
      menu.row + menuRows + keysGap,
      ` ${labelOfPad(move)} to move   ${labelOfPad(fire)} to fire `,
      Colour.grey,
    );
  }

  private row({ key, label, run }: Action, index: number): Span[] {
    const isSelected = index === this.selected;
    const style = isSelected ? { fg: Colour.black, bg: Colour.brightCyan, press: run } : { press: run };
    const detail =
      key === "S"
        ? stepper(`Level ${this.level}`, DETAIL_COLS - 6, (by) => this.stepLevel(by), style, "Starting level")
        : [{ ...style, text: (key === "I" ? `${this.app.initials}      ` : "").padStart(DETAIL_COLS) }];
    return [
      { ...style, text: ` ${key}  `, label: "", fg: isSelected ? Colour.blue : Colour.yellow },
      { ...style, text: label.padEnd(MENU_COLS - DETAIL_COLS - 8) },
      ...detail,
    ];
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
    else if (isKey(key, "Enter")) return runAction(this.items, { ...key, key: this.items[this.selected]?.key ?? "" });
    else return runAction(this.items, isKey(key, "X") || isKey(key, "Esc") ? { ...key, key: "E" } : key);
    return true;
  }
}
