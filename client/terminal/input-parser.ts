// biome-ignore-all lint/suspicious/noControlCharactersInRegex: a terminal speaks in control characters.
import type { Key } from "../platform/platform.ts";
import { applicationKey, type KeyName, keyAt, LETTER_KEYS, TILDE_KEYS } from "./key-names.ts";

export type TerminalEvent =
  | { type: "press"; key: Key }
  | { type: "release"; code: string }
  /** Ctrl with a key, such as `KeyC`. */
  | { type: "control"; code: string }
  | { type: "paste"; text: string }
  | { type: "blur" }
  /** The answer to the kitty protocol's query. */
  | { type: "keyboard"; reportsReleases: boolean }
  /** The answer to a request for device attributes, which every terminal gives. */
  | { type: "attributes" };

const ESC = "\x1b";
const PASTE_START = `${ESC}[200~`;
/** Ctrl+C ends it too, so that a paste that was cut short cannot trap the player. */
const PASTE = /^\x1b\[200~([^\x03]*?)(?:\x1b\[201~|(?=\x03))/;
const SEQUENCE = /^\x1b(?:\[\[?|O)([0-?]*)[ -/]*([@-~])/;
const UNFINISHED = /^\x1b(?:(?:\[\[?|O)[0-?]*[ -/]*)?$/;
const ALT_CHORD = /^\x1b[^\x00-\x1f]/u;

// The kitty keyboard protocol: https://sw.kovidgoyal.net/kitty/keyboard-protocol/
const EVENT_TYPES_FOR_ALL_KEYS = 0b1010;
const CTRL = 0b100;
const CHORD_MODIFIERS = 0b111110;
const REPEAT = 2;
const RELEASE = 3;

const pressOf = (name: KeyName | undefined, repeat = false): TerminalEvent | undefined =>
  name && { type: "press", key: { ...name, repeat } };

function characterEvent(point: number): TerminalEvent | undefined {
  const control = point < 0x20 ? keyAt(point + 0x40) : undefined;
  return pressOf(keyAt(point)) ?? (control && { type: "control", code: control.code });
}

function sequenceEvent(parameters: string, final: string): TerminalEvent | undefined {
  if (parameters.startsWith("?")) {
    if (final === "c") return { type: "attributes" };
    const reportsReleases = (Number(parameters.slice(1)) & EVENT_TYPES_FOR_ALL_KEYS) === EVENT_TYPES_FOR_ALL_KEYS;
    return final === "u" ? { type: "keyboard", reportsReleases } : undefined;
  }
  if (final === "O") return { type: "blur" };

  const fields = parameters.split(";").map((field) => field.split(":").map(Number));
  const [[number = 0, shifted, base] = [], [modifiersPlusOne, eventType] = [], [text] = []] = fields;
  const functional = final === "~" ? TILDE_KEYS[number] : LETTER_KEYS[final];
  const name = final === "u" ? keyAt(base || number || text || 0, text || shifted || number) : functional;
  if (!name) return undefined;
  if (eventType === RELEASE) return { type: "release", code: name.code };

  const chord = ((modifiersPlusOne || 1) - 1) & CHORD_MODIFIERS;
  // A chord goes by its letter where that is Latin, as it does in the shell.
  if (chord === CTRL) return { type: "control", code: (number < 0x7f && keyAt(number)?.code) || name.code };
  return chord === 0 ? pressOf(name, eventType === REPEAT) : undefined;
}

/** Turns what a terminal sends into events, however it is cut into pieces. */
export class InputParser {
  private pending = "";

  feed(text: string): TerminalEvent[] {
    this.pending += text;
    const events: TerminalEvent[] = [];
    for (let next = this.next(); next; next = this.next()) {
      this.pending = this.pending.slice(next.length);
      if (next.event) events.push(next.event);
    }
    return events;
  }

  /** Call it after a silence: only that tells the Esc key from the start of a sequence. */
  flush(): TerminalEvent[] {
    if (this.pending !== ESC) return [];
    this.pending = "";
    return [{ type: "press", key: { code: "Escape", key: "Escape", repeat: false } }];
  }

  private next(): { length: number; event?: TerminalEvent } | undefined {
    const { pending } = this;
    if (pending === "" || UNFINISHED.test(pending)) return undefined;
    if (pending.startsWith(PASTE_START)) {
      const [whole, text = ""] = PASTE.exec(pending) ?? [];
      return whole ? { length: whole.length, event: { type: "paste", text } } : undefined;
    }
    const [sequence, parameters = "", final = ""] = SEQUENCE.exec(pending) ?? [];
    // The Linux console's function keys begin with two brackets.
    if (sequence)
      return {
        length: sequence.length,
        event:
          sequence[2] === "["
            ? undefined
            : (sequence[1] === "O" && pressOf(applicationKey(final))) || sequenceEvent(parameters, final),
      };
    const [chord] = ALT_CHORD.exec(pending) ?? [];
    return chord ? { length: chord.length } : { length: 1, event: characterEvent(pending.charCodeAt(0)) };
  }
}
