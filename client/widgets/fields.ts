import { Colour } from "../screen/palette.ts";
import { centred } from "../screen/text.ts";
import { SELECTED_STYLE } from "./actions.ts";
import type { Span } from "./dialog.ts";

const CURSOR_BLINK_MS = 400;

export const cursorAt = (now: number): string => (Math.floor(now / CURSOR_BLINK_MS) % 2 === 0 ? "_" : " ");

/** A box for a few typed characters. */
export function typingField(typed: string, length: number, now: number): Span[] {
  const text = ` ${typed.length < length ? typed + cursorAt(now) : typed}`.padEnd(length + 2);
  return [{ text, fg: Colour.yellow, bg: Colour.black, label: `Typed: ${[...typed].join(" ") || "nothing"}` }];
}

/** A value between two arrows that step it. */
export function stepper(
  value: string,
  cols: number,
  step: (by: number) => void,
  style: Omit<Span, "text">,
  name: string,
  spoken = value,
): Span[] {
  return [
    { ...style, text: " ◄ ", press: () => step(-1), label: `${name}: ${spoken}. Previous` },
    { ...style, text: centred(value, cols) },
    { ...style, text: " ► ", press: () => step(1), label: `${name}: ${spoken}. Next` },
  ];
}

/** Steps through 1 to `max`, wrapping round. */
export const cycled = (value: number, by: number, max: number): number => ((value - 1 + by + max) % max) + 1;

/** The next of some choices, wrapping round. */
export const after = <T>(choices: readonly T[], present: T, by = 1): T =>
  choices[cycled(choices.indexOf(present) + 1, by, choices.length) - 1] ?? present;

export function tabs<T extends string>(
  choices: readonly T[],
  chosen: T,
  nameOf: (choice: T) => string,
  choose: (choice: T) => void,
): Span[] {
  return choices.map((choice) => ({
    text: ` ${nameOf(choice)} `,
    press: () => choose(choice),
    label: choice === chosen ? `${nameOf(choice)}, chosen` : nameOf(choice),
    ...(choice === chosen ? SELECTED_STYLE : { fg: Colour.grey }),
  }));
}
