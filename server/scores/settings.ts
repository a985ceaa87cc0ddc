import { z } from "zod";

/** Part of the environment's schema. */
export const SCORE_SETTINGS = {
  /** Holds the SQLite file, which is used unless there is a DATABASE_URL. */
  DATA_DIR: z.string().default("data"),
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: "must look like postgres://user:password@host:5432/database" })
    .optional(),
  /** Overrides the URL's `sslmode`. */
  DATABASE_TLS: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["verify", "self-signed", "off"], "must be verify, self-signed or off"))
    .optional(),
};

export type ScoreSettings = z.infer<z.ZodObject<typeof SCORE_SETTINGS>>;
