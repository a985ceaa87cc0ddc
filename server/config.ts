import { z } from "zod";
import { SetupError } from "./setup-error.ts";

const Environment = z.object({
  PORT: z.coerce.number("must be a number").int().min(0).max(65535).default(2567),
  HOST: z.string().optional(),
});

export type Config = z.infer<typeof Environment>;

export function readConfig(environment: NodeJS.ProcessEnv): Config {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const parsed = Environment.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  throw new SetupError(parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("\n"));
}
