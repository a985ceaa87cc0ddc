import * as z from "zod/mini";
import { INITIALS } from "../shared/protocol/request.ts";
import { PRESETS, SHORTCUTS, type Shortcut } from "./controls/keymap.ts";
import { PALETTE_NAMES, TEXT_SIZES } from "./screen/look.ts";

export const DEFAULT_INITIALS = "AA";
export const LOUDEST = 10;

const flag = z.catch(z.boolean(), false);
const oneOf = <const Choice extends string>(choices: readonly Choice[], usual: Choice) =>
  z.catch(z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(choices)), usual);
const pad = z.array(z.array(z.string())).check(z.length(8));
const shortcuts = z.pipe(
  z.record(z.string(), z.string()),
  z.transform((saved): Record<Shortcut, string> => ({ ...SHORTCUTS, ...saved })),
);

/** A value that cannot be used falls back alone, and keys from other releases are kept. */
const Settings = z.looseObject({
  initials: z.catch(z.optional(z.string().check(z.trim(), z.toUpperCase(), z.regex(INITIALS))), undefined),
  /** Until then, the status bar shows the keys. */
  hasPlayed: flag,
  isMuted: flag,
  showsRadar: flag,
  /** Whether a game with a screen of its own fills the window instead. */
  isWide: flag,
  keymap: z.catch(z.object({ move: pad, fire: pad, shortcuts }), PRESETS.Standard),
  volume: z.catch(z.int().check(z.minimum(0), z.maximum(LOUDEST)), 6),
  textSize: oneOf(TEXT_SIZES, "normal"),
  palette: oneOf(PALETTE_NAMES, "colour"),
  hasScanlines: flag,
  /** Until it is chosen, it follows the system's wish for less motion. */
  isCalm: z.catch(z.optional(z.boolean()), undefined),
});
export type Settings = z.infer<typeof Settings>;

export const readSettings = (saved: unknown): Settings => Settings.safeParse(saved).data ?? Settings.parse({});
