// The page is built with this in place of the Colyseus SDK's accounts, which this game does not have.
// They read the browser's storage, and so would keep a game from starting where that is refused.

export class Auth {}
