import { type Keymap, labelOfPad, PRESETS, presetOf } from "../../controls/keymap.ts";
import { PALETTE_NAMES, TEXT_SIZES } from "../../screen/appearance.ts";
import { JOINING } from "../../sound/speaker.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { choiceField, type Field, switchField } from "../../widgets/form.ts";
import { FormScene } from "../dialog-scene.ts";
import { LOUDEST, type Settings } from "../settings.ts";
import { RebindScene, useKeymap } from "./rebind.ts";

const OWN = "Your own";

export class OptionsScene extends FormScene {
  protected get fields(): Field[] {
    const { app } = this;
    const { volume, textSize, palette, hasScanlines } = app.settings;
    const { beep, changesText } = app.platform;
    const set =
      <Name extends keyof Settings>(name: Name) =>
      (value: Settings[Name]) =>
        app.updateSettings({ [name]: value });
    const sizeHint =
      textSize === "normal" || changesText?.(textSize)
        ? "Smaller text shows more maze."
        : `This window allows no ${textSize} text.`;
    return [
      app.device !== "touch" && this.keysField,
      beep && {
        label: "Volume",
        value: "█".repeat(volume).padEnd(LOUDEST, "·"),
        spoken: String(volume),
        hint: `${volume} of ${LOUDEST}`,
        step: (by: number) => this.turnVolume(by),
      },
      choiceField("Palette", PALETTE_NAMES, palette, set("palette"), "Everything has its own shape too."),
      changesText && choiceField("Text size", TEXT_SIZES, textSize, set("textSize"), sizeHint),
      changesText && switchField("Scanlines", hasScanlines, set("hasScanlines"), "The dark lines of an old tube."),
      switchField("Calm mode", app.isCalm, set("isCalm"), "Nothing flashes or slides."),
    ].filter((field) => !!field);
  }

  private get keysField(): Field {
    const { app } = this;
    const { keymap } = app.settings;
    const own = presetOf(keymap) ? app.settings.ownKeymap : keymap;
    const keymaps: Record<string, Keymap | undefined> = { ...PRESETS, ...(own && { [OWN]: own }) };
    const hint = `${labelOfPad(app.keymap, "move")} to move, ${labelOfPad(app.keymap, "fire")} to fire.`;
    return choiceField(
      "Keys",
      Object.keys(keymaps),
      presetOf(keymap) ?? OWN,
      (name) => useKeymap(app, keymaps[name] ?? keymap),
      hint,
    );
  }

  private turnVolume(by: number): void {
    const { app } = this;
    app.updateSettings({ volume: Math.max(0, Math.min(LOUDEST, app.settings.volume + by)), isMuted: false });
    app.speaker.play(JOINING);
  }

  protected dialog(): Dialog {
    const { app } = this;
    const rebind = { key: "K", label: "Change keys", run: () => app.show(new RebindScene(app, () => app.show(this))) };
    return { title: "Options", lines: this.lines, actions: [...(app.device === "touch" ? [] : [rebind]), this.back()] };
  }
}
