import * as z from "zod/mini";
import { INITIALS } from "../shared/protocol/request.ts";

export const DEFAULT_INITIALS = "AA";

/** A value that cannot be used falls back alone, and keys from other releases are kept. */
const Settings = z.looseObject({
  initials: z.catch(z.optional(z.string().check(z.trim(), z.toUpperCase(), z.regex(INITIALS))), undefined),
  /** Until then, the status bar shows the keys. */
  hasPlayed: z.catch(z.boolean(), false),
  isMuted: z.catch(z.boolean(), false),
  showsRadar: z.catch(z.boolean(), false),
});
export type Settings = z.infer<typeof Settings>;

export const readSettings = (saved: unknown): Settings => Settings.safeParse(saved).data ?? Settings.parse({});
