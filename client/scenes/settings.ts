import * as v from "valibot";
import { INITIALS } from "../../shared/protocol/request.ts";
import { PARTIES, STARTS } from "../../shared/protocol/scores.ts";
import { PRESETS, SHORTCUTS, type Shortcut } from "../controls/keymap.ts";
import { PALETTE_NAMES, TEXT_SIZES } from "../screen/appearance.ts";

export const DEFAULT_INITIALS = "AA";
export const LOUDEST = 10;

const flag = v.fallback(v.boolean(), false);
const oneOf = <const Choice extends string>(choices: readonly Choice[], usual: Choice) =>
  v.fallback(v.pipe(v.string(), v.trim(), v.toLowerCase(), v.picklist(choices)), usual);
const pad = v.pipe(v.array(v.array(v.string())), v.length(8));
const shortcuts = v.pipe(
  v.record(v.string(), v.string()),
  v.transform((saved): Record<Shortcut, string> => ({ ...SHORTCUTS, ...saved })),
);

const keymap = v.object({ move: pad, fire: pad, shortcuts });

/** A value that cannot be used falls back alone, and keys from other releases are kept. */
const Settings = v.looseObject({
  initials: v.fallback(v.optional(v.pipe(v.string(), v.trim(), v.toUpperCase(), v.regex(INITIALS))), undefined),
  /** Until then, the status bar shows the keys. */
  hasPlayed: flag,
  /** The last game whose host removed this device, which can only watch it. */
  removedFrom: v.fallback(v.optional(v.string()), undefined),
  /** What "Continue" leads to, and until when, in milliseconds since 1970. */
  lastGame: v.fallback(v.optional(v.object({ id: v.string(), until: v.number() })), undefined),
  /** By table, the best that was earned on this device. */
  bests: v.fallback(v.record(v.string(), v.number()), () => ({})),
  /** The last day whose challenge was played, that day's best, and how many days in a row that makes. */
  daily: v.fallback(v.optional(v.object({ day: v.string(), best: v.number(), streak: v.number() })), undefined),
  /** The table that High Scores opens on. */
  lastTable: v.fallback(
    v.optional(
      v.object({
        game: v.string(),
        table: v.string(),
        start: v.picklist(STARTS),
        party: v.picklist(PARTIES),
      }),
    ),
    undefined,
  ),
  /** The replays of the last rounds played here, by which their scores are known. */
  ownReplays: v.fallback(v.array(v.string()), () => []),
  hidesGhost: flag,
  isMuted: flag,
  mutesChat: flag,
  showsRadar: flag,
  /** Whether a game with a screen of its own fills the window instead. */
  isWide: flag,
  keymap: v.fallback(keymap, PRESETS.Standard),
  /** The keys as they were last rebound, kept while a preset is in use. */
  ownKeymap: v.fallback(v.optional(keymap), undefined),
  volume: v.fallback(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(LOUDEST)), 6),
  textSize: oneOf(TEXT_SIZES, "normal"),
  palette: oneOf(PALETTE_NAMES, "colour"),
  hasScanlines: flag,
  /** Until it is chosen, it follows the system's wish for less motion. */
  isCalm: v.fallback(v.optional(v.boolean()), undefined),
});
export type Settings = v.InferOutput<typeof Settings>;

export const readSettings = (saved: unknown): Settings => v.parse(v.fallback(Settings, v.parse(Settings, {})), saved);

export const SETTING_NAMES = Object.keys(Settings.entries);

const INVALID = Symbol();

export const isValidSetting = (name: string, value: unknown): boolean =>
  v.parse({ ...Settings.entries[name as keyof typeof Settings.entries], fallback: INVALID }, value) !==
  (INVALID as unknown);

export const lastGameId = ({ lastGame }: Settings): string | undefined =>
  lastGame && lastGame.until > Date.now() ? lastGame.id : undefined;
