import { HIGHEST_START_LEVEL, MOST_PLAYERS } from "../../shared/protocol/request.ts";
import type { Mode } from "../../shared/protocol/state.ts";
import type { Key } from "../host.ts";
import { Colour } from "../screen/palette.ts";
import { isKey } from "../widgets/actions.ts";
import type { Dialog, Span } from "../widgets/dialog.ts";
import { cycled, stepper } from "../widgets/fields.ts";
import { DialogScene } from "./dialog-scene.ts";
import { MODES } from "./modes.ts";
import type { Stage } from "./scene.ts";

interface Field {
  label: string;
  value: string;
  hint: string;
  step(by: number): void;
}

const LEVEL_FIELD = 2;

export class HostFormScene extends DialogScene {
  private capacity = 2;
  private mode: Mode = "versus";
  private level: number;
  private focus = 0;
  private levelDigits = "";
  private problem = "";

  constructor(stage: Stage, level: number) {
    super(stage);
    this.level = level;
  }

  private get fields(): Field[] {
    return [
      {
        label: "Number of players",
        value: String(this.capacity),
        hint: `Type a digit from 1 to ${MOST_PLAYERS}.`,
        step: (by) => (this.capacity = cycled(this.capacity, by, MOST_PLAYERS)),
      },
      {
        label: "Mode",
        value: MODES[this.mode].name,
        hint: MODES[this.mode].meaning,
        step: () => (this.mode = this.mode === "versus" ? "coop" : "versus"),
      },
      {
        label: "Starting level",
        value: `Level ${this.level}`,
        hint: `Type a level from 1 to ${HIGHEST_START_LEVEL}.`,
        step: (by) => (this.level = cycled(this.level, by, HIGHEST_START_LEVEL)),
      },
    ];
  }

  protected dialog(): Dialog {
    const { fields, mode, level, capacity } = this;
    const hint: Span = this.problem
      ? { text: this.problem, ink: Colour.yellow }
      : { text: fields[this.focus]?.hint ?? "", ink: Colour.grey };
    const create = () => this.stage.enter({ to: "host", game: "snipes", mode, level, capacity });
    return {
      title: "Start Multiplayer",
      lines: [...fields.map((field, index) => this.row(field, index)), "", [hint]],
      actions: [{ key: "Enter", label: "Create game", run: create }, this.back()],
    };
  }

  private row({ label, value, step }: Field, index: number): Span[] {
    const style = index === this.focus ? { ink: Colour.black, paper: Colour.brightCyan } : {};
    return [{ text: label.padEnd(19), press: () => (this.focus = index) }, ...stepper(value, 8, step, style)];
  }

  override press(key: Key): boolean {
    this.problem = "";
    if (/^\d$/.test(key.key)) {
      this.type(key.key);
      return true;
    }
    const { fields } = this;
    this.levelDigits = "";
    if (isKey(key, "ArrowDown") || isKey(key, "Tab")) this.focus = (this.focus + 1) % fields.length;
    else if (isKey(key, "ArrowUp")) this.focus = (this.focus + fields.length - 1) % fields.length;
    else if (isKey(key, "ArrowLeft")) fields[this.focus]?.step(-1);
    else if (isKey(key, "ArrowRight")) fields[this.focus]?.step(1);
    else if (isKey(key, "V")) this.mode = "versus";
    else if (isKey(key, "C")) this.mode = "coop";
    else return super.press(key);
    return true;
  }

  private type(digit: string): void {
    const isLevel = this.focus === LEVEL_FIELD;
    const digits = isLevel ? this.levelDigits + digit : digit;
    const most = isLevel ? HIGHEST_START_LEVEL : MOST_PLAYERS;
    const isValid = Number(digits) >= 1 && Number(digits) <= most;
    this.levelDigits = isValid && isLevel && digits.length < 2 ? digits : "";
    if (!isValid) this.problem = `${Number(digits)} is not from 1 to ${most}.`;
    else if (isLevel) this.level = Number(digits);
    else this.capacity = Number(digits);
  }
}
