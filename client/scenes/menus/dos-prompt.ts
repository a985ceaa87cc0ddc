import type { Key } from "../../platform/platform.ts";
import { Colour } from "../../screen/palette.ts";
import type { Screen } from "../../screen/screen.ts";
import { cursorAt } from "../../widgets/fields.ts";
import type { AppContext, Scene } from "../scene.ts";

const PROMPT = "C:\\>";
const HOW_TO_RETURN = "Type NSNIPES or press Enter to return.";
const LONGEST_COMMAND = 32;
const KEPT_LINES = 100;

/** Where Exit leads in a browser, which has nothing to exit to. */
export class DosPromptScene implements Scene {
  private readonly app: AppContext;
  private lines: string[];
  private typed = "";

  constructor(app: AppContext) {
    this.app = app;
    this.lines = ["Thank you for playing NSnipes.", ...(app.device === "keyboard" ? [HOW_TO_RETURN] : []), ""];
  }

  draw(screen: Screen, now: number): void {
    const lines = [...this.lines, PROMPT + this.typed + cursorAt(screen.isCalm ? 0 : now)].slice(-screen.rows);
    if (screen.device !== "keyboard") lines.push("", `${screen.device === "touch" ? "Tap" : "Press A"} to return.`);
    for (const [row, line] of lines.entries()) screen.text(0, row, line, Colour.grey);
    screen.button(
      screen.device === "gamepad" ? { ...screen.area, row: lines.length - 1, rows: 1 } : screen.area,
      () => this.app.showTitle(),
      "Return to NSnipes",
    );
  }

  press({ key, repeat }: Key): boolean {
    if (key === "Backspace") this.typed = this.typed.slice(0, -1);
    else if (repeat) return true;
    else if (key === "Enter") this.run();
    else if (/^[ -~]$/.test(key)) this.typed = (this.typed + key).slice(0, LONGEST_COMMAND);
    else return false;
    return true;
  }

  private run(): void {
    if (/^(n?snipes(\.exe)?)?$/i.test(this.typed.trim())) this.app.showTitle();
    this.lines = [...this.lines, PROMPT + this.typed, "Bad command or file name", HOW_TO_RETURN, ""].slice(-KEPT_LINES);
    this.typed = "";
  }
}
