import { expect } from "chai";
import fc from "fast-check";
import { gameIdProblem, ID_ALPHABET, normalizeGameId } from "../../../shared/protocol/game-id.ts";
import { forAll } from "../../support/brawl.ts";

describe("a game ID", () => {
  for (const text of [
    "K7QM2X",
    "k7qm2x",
    " K7Q M2X\n",
    "k7q-m2x",
    "K7Q–M2X",
    "K7Q\u00a0M2X\u200b",
    "Game ID: K7QM2X",
    "game id k7qm2x",
    "Game K7QM2X",
    "http://192.168.1.5:2567/join/K7QM2X",
    "https://snipes.example/watch/k7qm2x/?renderer=dom#top",
    "/join/K7Q%20M2X",
    "<https://snipes.example/join/K7Q-M2X>",
    "Come to https://snipes.example/join/K7QM2X. We start soon!",
  ]) {
    it(`is read from ${JSON.stringify(text)}`, () => {
      expect(normalizeGameId(text)).to.equal("K7QM2X");
    });
  }

  it("may itself begin with GAME", () => {
    for (const text of ["GAME23", "game 23", "Game GAME23", "Game ID: GAME23"]) {
      expect(normalizeGameId(text), text).to.equal("GAME23");
    }
  });

  it("is any 6 characters of its alphabet", () => {
    forAll(fc.string({ unit: fc.constantFrom(...ID_ALPHABET), minLength: 6, maxLength: 6 }), 200, (id) => {
      expect(normalizeGameId(id.toLowerCase())).to.equal(id);
      expect(gameIdProblem(id)).to.equal(undefined);
    });
  });

  it("leaves out 0, O, 1, I and L, and says so", () => {
    for (const lookalike of "0O1IL") {
      expect(ID_ALPHABET).to.not.include(lookalike);
      expect(gameIdProblem(`K7QM2${lookalike}`)).to.equal("A game ID never has 0, O, 1, I or L in it.");
    }
  });

  it("is refused at any other length, or with other signs", () => {
    for (const text of ["", "K7QM2", "K7QM2XX", "Game ID: K7QM2XX", "K7QM2!", "K7QM2É"]) {
      expect(gameIdProblem(normalizeGameId(text)), text).to.equal("A game ID is 6 letters and digits.");
    }
  });
});
