import type { Key, KeyNames } from "../platform/platform.ts";

/** For each heading clockwise from up, its keys. They go by place on the keyboard, so a shape holds in any layout. */
export type DirectionKeys = string[][];

export const SHORTCUTS = {
  run: " ",
  widen: "V",
  help: "?",
  pause: "P",
  radar: "R",
  mute: "M",
  invite: "I",
  remove: "K",
  chat: "T",
  host: "H",
  ghost: "G",
};
export type Shortcut = keyof typeof SHORTCUTS;

export interface Keymap {
  move: DirectionKeys;
  fire: DirectionKeys;
  /** These go by the character typed. */
  shortcuts: Record<Shortcut, string>;
  names?: KeyNames;
}

/** What a key can be bound to. */
export type KeyAction = { pad: "move" | "fire"; heading: number } | { shortcut: Shortcut };

const pad = (keys: string): DirectionKeys => keys.split(" ").map((codes) => codes.split(","));

const ARROWS = pad(
  "ArrowUp,Numpad8 Numpad9 ArrowRight,Numpad6 Numpad3 ArrowDown,Numpad2 Numpad1 ArrowLeft,Numpad4 Numpad7",
);

export const PRESETS = {
  Standard: { move: ARROWS, fire: pad("KeyW KeyE KeyD KeyC KeyX,KeyS KeyZ KeyA KeyQ"), shortcuts: SHORTCUTS },
  Laptop: { move: pad("KeyW KeyE KeyD KeyC KeyS,KeyX KeyZ KeyA KeyQ"), fire: ARROWS, shortcuts: SHORTCUTS },
} satisfies Record<string, Keymap>;

const HEADING_NAMES = ["up", "up right", "right", "down right", "down", "down left", "left", "up left"];
const SHORTCUT_NAMES: Record<Shortcut, string> = {
  help: "Help",
  pause: "Pause",
  radar: "Radar",
  mute: "Mute",
  invite: "Copy the invite",
  remove: "Remove a player",
  chat: "Quick chat",
  host: "Host's menu",
  ghost: "Ghost",
  run: "Run (Classic)",
  widen: "Widen (Classic)",
};
const ARROW_LABELS: Record<string, string> = { ArrowUp: "↑", ArrowRight: "→", ArrowDown: "↓", ArrowLeft: "←" };

export const KEY_ACTIONS: KeyAction[] = [
  ...(["move", "fire"] as const).flatMap((pad) => HEADING_NAMES.map((_, heading) => ({ pad, heading }))),
  ...(Object.keys(SHORTCUTS) as Shortcut[]).map((shortcut) => ({ shortcut })),
];

export const nameOfAction = (action: KeyAction): string =>
  "shortcut" in action
    ? SHORTCUT_NAMES[action.shortcut]
    : `${action.pad === "move" ? "Move" : "Fire"} ${HEADING_NAMES[action.heading]}`;

export const labelOf = ({ names }: Keymap, code: string): string =>
  names?.[code] ?? ARROW_LABELS[code] ?? code.replace(/^(Key|Digit)/, "").replace("Numpad", "Pad");

export const labelOfShortcut = (key: string): string => (key === " " ? "Space" : key);

export const labelsFor = (keymap: Keymap, action: KeyAction): string[] =>
  "shortcut" in action
    ? [labelOfShortcut(keymap.shortcuts[action.shortcut])]
    : (keymap[action.pad][action.heading] ?? []).map((code) => labelOf(keymap, code));

/** The four straight keys, as people say them. */
export function labelOfPad(keymap: Keymap, pad: "move" | "fire"): string {
  const labels = [0, 6, 4, 2].map((heading) => {
    const codes = keymap[pad][heading] ?? [];
    return labelOf(keymap, codes.find((code) => code === "KeyS") ?? codes[0] ?? "");
  });
  return labels.join("") === "↑←↓→" ? "Arrows" : labels.join(labels.some((label) => label.length > 1) ? " " : "");
}

export const playingCodes = ({ move, fire }: Keymap): string[] => [...move, ...fire].flat();

/** What a key already does. */
export const actionOf = (keymap: Keymap, { code, key }: Key): KeyAction | undefined =>
  KEY_ACTIONS.find((action) =>
    "shortcut" in action
      ? keymap.shortcuts[action.shortcut].toUpperCase() === key.toUpperCase()
      : keymap[action.pad][action.heading]?.includes(code),
  );

/** The key takes the place of the action's first key. A second, such as the keypad's, stays. */
export function rebound(keymap: Keymap, action: KeyAction, { code, key }: Key): Keymap {
  if ("shortcut" in action) {
    return {
      ...keymap,
      shortcuts: { ...keymap.shortcuts, [action.shortcut]: key.length === 1 ? key.toUpperCase() : key },
    };
  }
  const others = (keymap[action.pad][action.heading] ?? []).slice(1).filter((other) => other !== code);
  return { ...keymap, [action.pad]: keymap[action.pad].with(action.heading, [code, ...others]) };
}

export const isOtherScript = (typed: string): boolean => /^(?!\p{sc=Latin})\p{L}$/u.test(typed);

/** A Cyrillic or Greek layout types none of the menus' letters, so there a key's place stands for its letter. */
export const inLatin = (key: Key): Key =>
  isOtherScript(key.key) && key.code.startsWith("Key") ? { ...key, key: key.code.slice(-1).toLowerCase() } : key;

/** A sign such as ? shares its key with another, which may be bound to play. */
export const isShortcutSign = ({ shortcuts }: Keymap, { key }: Pick<Key, "key">): boolean =>
  !/[\p{L}\p{N} ]/u.test(key) && Object.values(shortcuts).includes(key);

/** Its name, if it is one. */
export const presetOf = (keymap: Keymap): string | undefined =>
  Object.entries(PRESETS).find(([, preset]) => JSON.stringify(preset) === JSON.stringify(keymap))?.[0];
