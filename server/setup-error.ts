/** A failure that the operator can mend. Its message is all they need, so no stack is shown. */
export class SetupError extends Error {}
