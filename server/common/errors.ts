import { REFUSALS, type Refusal } from "../../shared/protocol/refusal.ts";

/** A failure that the operator can mend. Its message is all they need, so no stack is shown. */
export class SetupError extends Error {}

/** A request that is turned away, with the sentence and status for its answer. */
export class RefusalError extends Error {
  readonly reason: Refusal;
  readonly status: number;

  constructor(reason: Refusal) {
    super(REFUSALS[reason].message);
    this.reason = reason;
    this.status = REFUSALS[reason].code;
  }
}

export const codeOf = (error: unknown): string => String((error as { code?: unknown }).code ?? "");

/** Node gives no message when every address of a host refuses. */
export const causeOf = (error: unknown): string =>
  (error as Error).message?.replace(/\nRequire stack.*/s, "") || codeOf(error);
