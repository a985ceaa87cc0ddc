/** Something the player can put right, told in a sentence and with no stack. */
export class StartError extends Error {}
