import { z } from "zod";

/** However it is wrong, the error gives the range: as a sentence if there is a subject, and otherwise to follow a name. */
export function wholeNumber(min: number, max: number, subject?: string) {
  const range = `a whole number from ${min} to ${max}`;
  const error = subject ? `${subject} is ${range}.` : `must be ${range}`;
  return z.int(error).min(min, error).max(max, error);
}
