import * as v from "valibot";

/** However it is wrong, the error gives the range: as a sentence if there is a subject, and otherwise to follow a name. */
export function wholeNumber(min: number, max: number, subject?: string) {
  const range = `a whole number from ${min} to ${max}`;
  const error = subject ? `${subject} is ${range}.` : `must be ${range}`;
  return v.message(v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max)), error);
}

/** The same, from text such as a query parameter. */
export const wholeNumberText = (fallback: number, ...range: Parameters<typeof wholeNumber>) =>
  v.optional(v.pipe(v.unknown(), v.transform(Number), wholeNumber(...range)), fallback);

export const matching = (pattern: RegExp, error: string) => v.pipe(v.string(error), v.regex(pattern, error));

/** An object. Valibot would report a missing field with the object's message; here the field gives its own. */
export const fields = <const Entries extends v.ObjectEntries>(entries: Entries, error = "must be a JSON object") =>
  v.object(entries, ({ path }) => {
    const field = entries[String(path?.[0].key)];
    return (field && v.safeParse(field, undefined).issues?.[0].message) ?? error;
  });
