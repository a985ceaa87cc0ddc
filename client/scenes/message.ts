import type { Key } from "../platform/platform.ts";
import type { Action } from "../widgets/actions.ts";
import type { Dialog } from "../widgets/dialog.ts";
import { DialogScene } from "./dialog-scene.ts";
import type { AppContext } from "./scene.ts";

/** Says what went wrong, and offers the ways on. */
export class MessageScene extends DialogScene {
  private readonly sentence: string;
  private readonly offers: readonly Action[];

  constructor(app: AppContext, sentence: string, offers: readonly Action[] = []) {
    super(app);
    this.sentence = sentence;
    this.offers = offers;
  }

  protected dialog(): Dialog {
    return { title: "NSnipes", lines: [this.sentence], actions: [...this.offers, this.back("Title")] };
  }

  override press(key: Key): boolean {
    return super.press(key) || (key.key === "Enter" && super.press({ ...key, key: "Escape" }));
  }
}
