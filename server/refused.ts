import { REFUSALS, type Refusal } from "../shared/protocol/refusal.ts";

export class Refused extends Error {
  readonly reason: Refusal;
  readonly status: number;

  constructor(reason: Refusal) {
    super(REFUSALS[reason].sentence);
    this.reason = reason;
    this.status = REFUSALS[reason].code;
  }
}
