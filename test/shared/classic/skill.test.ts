import { expect } from "chai";
import { readSkill, SKILLS } from "../../../shared/games/classic/skill.ts";

const ACCURACY = { 2: "A", 3: "BDGIMOQS", 4: "CEFHJKNPRTUWX", 5: "LVYZ" };
const BLAST_ODDS = { 64: "DEIJOPSTW", 32: "FKLUVXY", 16: "Z" };
const DIGITS = [
  [10, 3, 5],
  [20, 3, 5],
  [30, 4, 5],
  [40, 4, 5],
  [60, 5, 5],
  [80, 5, 4],
  [100, 6, 4],
  [120, 8, 3],
  [150, 10, 2],
];

const rowOf = (table: Record<number, string>, letter: string) =>
  Number(Object.entries(table).find(([, letters]) => letters.includes(letter))?.[0] ?? 0);

describe("a skill code", () => {
  it("follows the two tables, for all 234, in either case and either order", () => {
    expect(SKILLS).to.have.length(234);
    for (const letter of "ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
      for (const [index, [maxSnipes, hives, lives]] of DIGITS.entries()) {
        const code = letter + (index + 1);
        const skill = {
          ...{ code, maxSnipes, hives, lives },
          accuracy: rowOf(ACCURACY, letter),
          blastOdds: rowOf(BLAST_ODDS, letter),
          bounces: "GHIJKLQRSTUVWXYZ".includes(letter),
          isElectric: "MNOPQRSTUVWXYZ".includes(letter),
          hivesResistSpears: "WXYZ".includes(letter),
        };
        for (const typed of [code, code.toLowerCase(), index + 1 + letter]) expect(readSkill(typed)).to.eql(skill);
      }
    }
  });

  it("is explained when it is not one", () => {
    expect(readSkill("m")).to.contain("a digit");
    expect(readSkill("5")).to.contain("a letter");
    expect(readSkill("0m")).to.contain("never 0");
    for (const typed of ["", "mm", "55", "M10", "é1"]) expect(readSkill(typed)).to.contain("such as M5");
  });
});
