import { labelOfPad, PRESETS } from "../../controls/keymap.ts";
import { PALETTE_NAMES, TEXT_SIZES } from "../../screen/appearance.ts";
import { JOINING } from "../../sound/speaker.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { choiceField, type Field, switchField } from "../../widgets/form.ts";
import { FormScene } from "../dialog-scene.ts";
import { LOUDEST, type Settings } from "../settings.ts";
import { RebindScene } from "./rebind.ts";

const PRESET_NAMES = Object.keys(PRESETS) as (keyof typeof PRESETS)[];

export class OptionsScene extends FormScene {
  protected get fields(): Field[] {
    const { app } = this;
    const { keymap, volume, textSize, palette, hasScanlines } = app.settings;
    const preset = PRESET_NAMES.find((name) => JSON.stringify(PRESETS[name]) === JSON.stringify(keymap));
    const keysHint = `${labelOfPad(keymap.move)} to move, ${labelOfPad(keymap.fire)} to fire.`;
    const usePreset = (name: keyof typeof PRESETS) => app.updateSettings({ keymap: PRESETS[name] });
    const set =
      <Name extends keyof Settings>(name: Name) =>
      (value: Settings[Name]) =>
        app.updateSettings({ [name]: value });
    const display = [
      choiceField("Text size", TEXT_SIZES, textSize, set("textSize"), "Smaller text shows more maze."),
      switchField("Scanlines", hasScanlines, set("hasScanlines"), "The dark lines of an old tube."),
    ];
    return [
      { ...choiceField("Keys", PRESET_NAMES, preset ?? "Laptop", usePreset, keysHint), value: preset ?? "Your own" },
      {
        label: "Volume",
        value: "█".repeat(volume).padEnd(LOUDEST, "·"),
        spoken: String(volume),
        hint: `${volume} of ${LOUDEST}`,
        step: (by) => this.turnVolume(by),
      },
      choiceField("Palette", PALETTE_NAMES, palette, set("palette"), "Everything has its own shape too."),
      ...(app.platform.drawsGlyphs ? display : []),
      switchField("Calm mode", app.isCalm, set("isCalm"), "Nothing flashes or slides."),
    ];
  }

  private turnVolume(by: number): void {
    const { app } = this;
    app.updateSettings({ volume: Math.max(0, Math.min(LOUDEST, app.settings.volume + by)), isMuted: false });
    app.speaker.play(JOINING);
  }

  protected dialog(): Dialog {
    const { app } = this;

    const rebind = () => app.show(new RebindScene(app, () => app.show(this)));
    return {
      title: "Options",
      lines: this.lines,
      actions: [{ key: "K", label: "Change keys", run: rebind }, this.back()],
    };
  }
}
