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
    const { stage } = this;
    const { keymap, volume, textSize, palette, hasScanlines } = stage.settings;
    const preset = PRESET_NAMES.find((name) => JSON.stringify(PRESETS[name]) === JSON.stringify(keymap));
    const keysHint = `${labelOfPad(keymap.move)} to move, ${labelOfPad(keymap.fire)} to fire.`;
    const keys = choiceField(
      "Keys",
      PRESET_NAMES,
      preset ?? "Laptop",
      (name) => stage.remember({ keymap: PRESETS[name] }),
      keysHint,
    );
    const display = [
      choiceField(
        "Text size",
        TEXT_SIZES,
        textSize,
        (textSize) => stage.remember({ textSize }),
        "Smaller text shows more maze.",
      ),
      switchField(
        "Scanlines",
        hasScanlines,
        (hasScanlines) => stage.remember({ hasScanlines }),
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
        (palette) => stage.remember({ palette }),
        "Everything has its own shape too.",
      ),
      ...(stage.host.drawsGlyphs ? display : []),
      switchField("Calm mode", stage.isCalm, (isCalm) => stage.remember({ isCalm }), "Nothing flashes or slides."),
    ];
  }

  private turnVolume(by: number): void {
    const { stage } = this;
    stage.remember({ volume: Math.max(0, Math.min(LOUDEST, stage.settings.volume + by)), isMuted: false });
    stage.speaker.play(JOINING);
  }

  protected dialog(): Dialog {
    const { stage } = this;
    const rebind = {
      key: "K",
      label: "Change keys",
      run: () => stage.show(new RebindScene(stage, () => stage.show(this))),
    };
    return { title: "Options", lines: this.lines, actions: [rebind, this.back()] };
  }
}
