/** Leaves out 0, O, 1, I and L, which are taken for one another. */
export const ID_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
export const ID_LENGTH = 6;

const WHOLE_ID = new RegExp(`^[${ID_ALPHABET}]{${ID_LENGTH}}$`);
const LINK = /\/(?:join|watch)\/([^/?#]+)/i;
const LABEL = /^\s*game(?:\s+id:?|:)\s*/i;

/** An ID as people type or paste it (any case, with spaces or dashes, or inside its link) in its one true form. */
export function tidyGameId(text: string): string {
  const id = LINK.exec(text)?.[1] ?? text.replace(LABEL, "");
  return id.replace(/%20|[\s\p{Pd}\p{Cf}]/gu, "").toUpperCase();
}

/** Why a tidied ID cannot be one, if it cannot. */
export function gameIdProblem(id: string): string | undefined {
  if (WHOLE_ID.test(id)) return undefined;
  if (/[01OIL]/.test(id)) return "A game ID never has 0, O, 1, I or L in it.";
  return `A game ID is ${ID_LENGTH} letters and digits.`;
}
