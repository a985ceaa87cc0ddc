import { z } from "zod";

/** However it is wrong, the error gives the range: as a sentence if there is a subject, and otherwise to follow a name. */
export function wholeNumber(least: number, most: number, subject?: string) {
  const range = `a whole number from ${least} to ${most}`;
  const error = subject ? `${subject} is ${range}.` : `must be ${range}`;
  return z.int(error).min(least, error).max(most, error);
}
