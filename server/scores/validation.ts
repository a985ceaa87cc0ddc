import { z } from "zod";
import { INITIALS } from "../../shared/protocol/request.ts";
import type { Result } from "../../shared/protocol/scores.ts";
import type { Mode } from "../../shared/protocol/state.ts";
import { wholeNumber } from "../common/validation.ts";

const MODES = { versus: "versus", coop: "coop" } as const satisfies Record<Mode, Mode>;
const BAD_TIME = "must be milliseconds since 1970";

const text = (pattern: RegExp, error: string) => z.string(error).regex(pattern, error);

const wholeFrom = (min: number) => wholeNumber(min, 2 ** 31 - 1);

/** A result that both databases will take, so that writing it can only fail for a while. */
export const ResultSchema = z.object(
  {
    key: text(/^[ -~]{1,200}$/, "must be 1 to 200 plain characters"),
    game: text(/^[a-z0-9-]{1,40}$/, "must be a name in lower case, such as snipes"),
    table: text(/^[a-z0-9-]{1,40}$/, "must be a name in lower case, such as solo"),
    day: z.iso.date("must be a date such as 2027-01-02").optional(),
    mode: z.enum(MODES, `must be one of ${Object.keys(MODES).join(", ")}`),
    initials: text(INITIALS, "must be two characters, from A to Z and 0 to 9"),
    score: wholeFrom(0),
    level: wholeFrom(1),
    startLevel: wholeFrom(1),
    players: wholeFrom(1),
    seconds: z.number("must be a number").transform(Math.round).pipe(wholeFrom(0)),
    // The lower bound catches a time in seconds.
    endedAt: z.number(BAD_TIME).min(Date.UTC(1983), BAD_TIME).max(Date.UTC(9999), BAD_TIME).transform(Math.round),
  },
  "must be a JSON object",
) satisfies z.ZodType<Result>;

export const problemsIn = ({ issues }: z.ZodError): string =>
  issues.map(({ path, message }) => `${path.join(".") || "it"} ${message}`).join("; ");
