/** Leaves out 0, O, 1, I and L, which are taken for one another. */
export const ID_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
export const ID_LENGTH = 6;

const WHOLE_ID = new RegExp(`^[${ID_ALPHABET}]{${ID_LENGTH}}$`);
const LINK = /\/(?:join|watch)\/([\w%-]+)/i;
/** As the waiting screen and the status bar show it. A bare GAME may be the start of the ID itself. */
const LABEL = new RegExp(`^GAME(?:ID:?|:|(?=.{${ID_LENGTH}}$))`);

/** The canonical form of an ID as people type or paste it: in any case, with spaces or dashes, or in its link. */
export function normalizeGameId(text: string): string {
  const id = LINK.exec(text)?.[1] ?? text;
  return id
    .replace(/%20|[\s\p{Pd}\p{Cf}]/gu, "")
    .toUpperCase()
    .replace(LABEL, "");
}

/** Why a normalized ID is invalid, if it is. */
export function gameIdProblem(id: string): string | undefined {
  if (WHOLE_ID.test(id)) return undefined;
  if (/[01OIL]/.test(id)) return "A game ID never has 0, O, 1, I or L in it.";
  return `A game ID is ${ID_LENGTH} letters and digits.`;
}
