import type { Key } from "../platform/platform.ts";
import { Colour } from "../screen/palette.ts";
import { inMenu, isKey, SELECTED_STYLE } from "./actions.ts";
import type { Line, Span } from "./dialog.ts";
import { after, cycled, stepper } from "./fields.ts";

export interface Field {
  label: string;
  value: string;
  /** For a screen reader, where the value is a picture. */
  spoken?: string;
  hint: string;
  step(by: number): void;
  /** For a field that takes digits too. */
  typed?: { max: number; set(value: number): void };
}

const ROW_COLS = 35;

/** A whole number from 1 up. */
export const numberField = (label: string, value: number, max: number, set: (value: number) => void): Field => ({
  label,
  value: String(value),
  hint: `From 1 to ${max}.`,
  step: (by) => set(cycled(value, by, max)),
  typed: { max, set },
});

export function choiceField<T extends string>(
  label: string,
  choices: readonly T[],
  value: T,
  set: (value: T) => void,
  hint: string,
): Field {
  return { label, value, hint, step: (by) => set(after(choices, value, by)) };
}

export const switchField = (label: string, isOn: boolean, set: (isOn: boolean) => void, hint: string): Field => ({
  label,
  value: isOn ? "on" : "off",
  hint,
  step: () => set(!isOn),
});

/** Values to choose: Up and Down pick a row, Left and Right change it. */
export class Form {
  private focus = 0;
  private digits = "";
  private problem = "";

  lines(fields: readonly Field[]): Line[] {
    this.focus = Math.min(this.focus, fields.length - 1);
    const labelCols = Math.max(...fields.map(({ label }) => label.length)) + 1;
    const rows = fields.map(({ label, value, spoken, step }, index): Span[] => {
      const style = index === this.focus ? SELECTED_STYLE : {};
      const choose = (by: number) => {
        this.focus = index;
        step(by);
      };
      return [
        { text: label.padEnd(labelCols) },
        ...stepper(value, ROW_COLS - labelCols - 6, choose, style, label, spoken),
      ];
    });
    const hint = this.problem
      ? { text: this.problem, fg: Colour.yellow }
      : { text: fields[this.focus]?.hint ?? "", fg: Colour.grey };
    return [...rows, "", [hint]];
  }

  press(fields: readonly Field[], pressed: Key): boolean {
    // The keypad steers, unless there is a number to type.
    const key = (fields[this.focus]?.typed ?? fields[0]?.typed) ? pressed : inMenu(pressed);
    this.problem = "";
    if (/^\d$/.test(key.key)) {
      this.type(key.key, fields[this.focus]?.typed ?? fields[0]?.typed);
      return true;
    }
    this.digits = "";
    if (isKey(key, "ArrowDown") || isKey(key, "Tab")) this.focus = (this.focus + 1) % fields.length;
    else if (isKey(key, "ArrowUp")) this.focus = (this.focus + fields.length - 1) % fields.length;
    else if (isKey(key, "ArrowLeft")) fields[this.focus]?.step(-1);
    else if (isKey(key, "ArrowRight")) fields[this.focus]?.step(1);
    else return false;
    return true;
  }

  private type(digit: string, typed: Field["typed"]): void {
    if (!typed) return;
    const digits = this.digits + digit;
    const isValid = Number(digits) >= 1 && Number(digits) <= typed.max;
    this.digits = isValid && digits.length < String(typed.max).length ? digits : "";
    if (isValid) typed.set(Number(digits));
    else this.problem = `${Number(digits)} is not from 1 to ${typed.max}.`;
  }
}
