import { gameIdProblem, ID_ALPHABET, ID_LENGTH, normalizeGameId } from "../../shared/protocol/game-id.ts";
import type { Key } from "../platform/platform.ts";
import { Colour } from "../screen/palette.ts";
import { type Dialog, paragraph } from "../widgets/dialog.ts";
import { typingField } from "../widgets/fields.ts";
import { DialogScene } from "./dialog-scene.ts";
import type { AppContext } from "./scene.ts";

const WORDS = {
  join: { title: "Join Multiplayer", verb: "Join" },
  watch: { title: "Watch a Game", verb: "Watch" },
};

/** Asks for a game's ID. */
export class IdFormScene extends DialogScene {
  private readonly to: "join" | "watch";
  protected typed: string;
  private problem: string;

  constructor(app: AppContext, to: "join" | "watch", typed = "", problem = "") {
    super(app);
    this.to = to;
    this.typed = typed.slice(0, ID_LENGTH);
    this.problem = problem;
  }

  protected dialog(now: number): Dialog {
    const { title, verb } = WORDS[this.to];
    const { askForPaste } = this.app.platform;
    const paste =
      askForPaste && this.app.device === "touch"
        ? [{ key: "Ins", label: "Paste", run: () => this.paste(askForPaste()) }]
        : [];
    return {
      title,
      lines: [
        "Type or paste the game ID.",
        typingField(this.typed, ID_LENGTH, now),
        ...(this.problem ? ["", ...paragraph(this.problem, Colour.yellow)] : []),
      ],
      keypad: { characters: ID_ALPHABET, press: (key) => this.press(key) },
      actions: [{ key: "Enter", label: verb, run: () => this.submit() }, ...paste, this.back()],
    };
  }

  override press(key: Key): boolean {
    if (key.key === "Backspace") this.typed = this.typed.slice(0, -1);
    else if (key.key.length !== 1) return super.press(key);
    else if (!key.repeat) this.typed = normalizeGameId(this.typed + key.key).slice(0, ID_LENGTH);
    this.problem = "";
    return true;
  }

  paste(text: string): void {
    const id = normalizeGameId(text);
    this.problem = gameIdProblem(id) ?? "";
    if (id.length <= ID_LENGTH) this.typed = id;
  }

  protected submit(): void {
    this.problem = gameIdProblem(this.typed) ?? "";
    if (!this.problem) this.app.enter({ to: this.to, id: this.typed });
  }
}
