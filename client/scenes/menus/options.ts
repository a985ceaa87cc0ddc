import { labelOfPad, PRESETS } from "../../controls/keymap.ts";
import { JOINING } from "../../platform/sound.ts";
import { PALETTE_NAMES, TEXT_SIZES } from "../../screen/appearance.ts";
import type { Dialog } from "../../widgets/dialog.ts";
import { choiceField, type Field, FormScene, switchField } from "../form-scene.ts";
import { LOUDEST } from "../settings.ts";
import { RebindScene } from "./rebind.ts";

const PRESET_NAMES = Object.keys(PRESETS) as (keyof typeof PRESETS)[];

export class OptionsScene extends FormScene {
  protected get fields(): Field[] {
    const { app } = this;
    const { keymap, volume, textSize, palette, hasScanlines } = app.settings;
    const preset = PRESET_NAMES.find((name) => JSON.stringify(PRESETS[name]) === JSON.stringify(keymap));
    const keysHint = `${labelOfPad(keymap.move)} to move, ${labelOfPad(keymap.fire)} to fire.`;
    const keys = choiceField(
      "Keys",
      PRESET_NAMES,
      preset ?? "Laptop",
      (name) => app.updateSettings({ keymap: PRESETS[name] }),
      keysHint,
    );
    const display = [
      choiceField(
        "Text size",
        TEXT_SIZES,
        textSize,
        (textSize) => app.updateSettings({ textSize }),
        "Smaller text shows more maze.",
      ),
      switchField(
        "Scanlines",
        hasScanlines,
        (hasScanlines) => app.updateSettings({ hasScanlines }),
        "The dark lines of an old tube.",
      ),
    ];
    return [
      { ...keys, value: preset ?? "Your own" },
      {
        label: "Volume",
        value: "█".repeat(volume).padEnd(LOUDEST, "·"),
        spoken: String(volume),
        hint: `${volume} of ${LOUDEST}`,
        step: (by) => this.turnVolume(by),
      },
      choiceField(
        "Palette",
        PALETTE_NAMES,
        palette,
        (palette) => app.updateSettings({ palette }),
        "Everything has its own shape too.",
      ),
      ...(app.platform.drawsGlyphs ? display : []),
      switchField("Calm mode", app.isCalm, (isCalm) => app.updateSettings({ isCalm }), "Nothing flashes or slides."),
    ];
  }

  private turnVolume(by: number): void {
    const { app } = this;
    app.updateSettings({ volume: Math.max(0, Math.min(LOUDEST, app.settings.volume + by)), isMuted: false });
    app.speaker.play(JOINING);
  }

  protected dialog(): Dialog {
    const { app } = this;
    const rebind = {
      key: "K",
      label: "Change keys",
      run: () => app.show(new RebindScene(app, () => app.show(this))),
    };
    return { title: "Options", lines: this.lines, actions: [rebind, this.back()] };
  }
}
