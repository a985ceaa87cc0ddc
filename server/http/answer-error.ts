import type { ErrorRequestHandler } from "express";
import { isValiError } from "valibot";
import { refusals } from "../common/counters.ts";
import { RefusalError } from "../common/errors.ts";
import { log } from "../common/log.ts";

function explain(error: unknown): [status: number, sentence: string] {
  if (error instanceof RefusalError) return [error.status, error.message];
  if (isValiError(error)) return [400, error.message];
  // Express marks a request that it cannot read with a status. Its messages quote the request, so ours do not.
  const status = (error as { status?: number }).status ?? 500;
  if (status === 413) return [status, "That request is too large."];
  if (status < 500) return [status, "That request could not be read."];
  log.error({ err: error }, "A request failed.");
  return [500, "Something went wrong on the server."];
}

/** Every failure is answered with one plain sentence. */
export const answerError: ErrorRequestHandler = (error, _request, response, _next) => {
  const [status, sentence] = explain(error);
  if (status !== 500) refusals.inc({ reason: error instanceof RefusalError ? error.reason : "badRequest" });
  response.status(status).json({ error: sentence });
};
