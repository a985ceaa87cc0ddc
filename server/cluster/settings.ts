import { z } from "zod";

/** Part of the environment's schema. */
export const CLUSTER_SETTINGS = {
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: "must look like redis://:password@host:6379" }).optional(),
  REDIS_TLS: z.enum(["verify", "self-signed"], "must be verify or self-signed").default("verify"),
  /** It needs a path, since the page may open sockets only to its own host. */
  PUBLIC_ADDRESS: z
    .string()
    .regex(/^[\w.-]+(:\d+)?(\/[\w-]+)+$/, "must be the site's host and a path, such as snipes.example.com/p1")
    .optional(),
  /** Fly sets it. */
  FLY_MACHINE_ID: z.string().regex(/^\w+$/, "must be letters and digits").optional(),
};

export type ClusterSettings = z.infer<z.ZodObject<typeof CLUSTER_SETTINGS>>;
