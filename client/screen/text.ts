export const minutesAndSeconds = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Breaks at spaces, and within a word only when it is longer than a line. */
export function wrapped(text: string, cols: number): string[] {
  if (text.length <= cols) return [text];
  return text.match(new RegExp(`\\S.{0,${cols - 1}}(?=\\s|$)|\\S{${cols}}`, "g")) ?? [];
}

export const centred = (text: string, cols: number): string => text.padStart((cols + text.length) >> 1).padEnd(cols);
