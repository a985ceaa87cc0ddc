import { expect } from "chai";
import { Display } from "../../client/screen/display.ts";
import { Screen } from "../../client/screen/screen.ts";
import { Heading } from "../../shared/grid/heading.ts";
import { HOLD_TICKS } from "../../shared/protocol/input.ts";
import { Clock } from "../support/clock.ts";
import { eventually, until } from "../support/eventually.ts";
import { known, Person } from "../support/headless.ts";
import { hosting, TestServer } from "../support/server.ts";

const OBSTACLES: Record<string, [cols: number, rows: number, write: (ansi: string, done: () => void) => void]> = {
  "a blocked terminal": [80, 25, () => {}],
  "a window that is too small": [20, 5, (_ansi, done) => done()],
};

for (const [obstacle, [cols, rows, write]] of Object.entries(OBSTACLES)) {
  describe(`a client with ${obstacle}`, () => {
    const server = TestServer.forEachTest();

    /** Runs frames as a platform does. */
    function runUntil({ app }: Person, isDone: () => unknown) {
      const display = new Display(cols, rows, write, (screen) => app.draw(screen));
      display.paint();
      const frame = () => {
        app.update();
        display.paint();
        return isDone();
      };
      return eventually(frame, Boolean, String(isDone));
    }

    it("repeats a held key, and plays its sounds", async () => {
      let beeps = 0;
      const person = new Person(server.url, { platform: { beep: () => beeps++ } });
      person.press("s");
      const player = server.calm(await person.gameId()).players[0]!;
      person.down("d");
      await until(() => player.input.fire === Heading.right);
      const [pressedAt, beepsBefore] = [player.input.tick, beeps];
      const isRepeated = () => player.input.tick > pressedAt + HOLD_TICKS && player.input.fire === Heading.right;
      await runUntil(person, () => isRepeated() && beeps > beepsBefore);
    });

    it("plays the demo on television, and changes to a public game", async () => {
      const clock = new Clock();
      const person = new Person(server.url, { path: "/watch", platform: { now: clock.now } });
      const demoTick = () => person.app.scene.demo.frame.snapshot.tick;
      person.app.update();
      const firstTick = demoTick();
      await runUntil(person, () => demoTick() > firstTick + 5);

      const host = await server.open(hosting());
      host.send("list", true);
      host.send("start");
      await until(() => host.state.phase === "playing");
      clock.skip(2000);
      await runUntil(person, () => host.state.spectators === 1);
    });

    it("reloads after an upgrade", async () => {
      const clock = new Clock();
      let reloads = 0;
      const person = new Person(server.url, {
        ...known(),
        platform: { release: "older", now: clock.now, reload: () => reloads++ },
      });
      person.press("q");
      await person.sees("has been upgraded");
      clock.skip(2000);
      await runUntil(person, () => reloads === 1);
    });
  });
}

describe("drawing", () => {
  const server = TestServer.forEachTest();
  const drawOnly = ({ app }: Person) => {
    const screen = new Screen(80, 25);
    app.draw(screen);
    return screen.cells;
  };

  it("does not advance the demo", () => {
    const clock = new Clock();
    const person = new Person(server.url, { platform: { now: clock.now } });
    person.app.update();
    const { tick } = person.app.demo!.frame()!.snapshot;
    clock.skip(1000);
    drawOnly(person);
    expect(person.app.demo!.frame()!.snapshot.tick).to.equal(tick);
  });

  it("shows a key in the same event, with no update from the platform", async () => {
    const clock = new Clock();
    const person = new Person(server.url, { platform: { now: clock.now } });
    person.press("s");
    server.calm(await person.gameId());
    await person.sees((text) => !text.includes("*"));
    clock.stop();
    person.app.update();
    const before = drawOnly(person);
    expect(drawOnly(person)).to.deep.equal(before);
    person.down("ArrowLeft");
    const afterLeft = drawOnly(person);
    person.down("ArrowRight");
    // A wall may stop one of the two steps.
    expect([afterLeft, drawOnly(person)]).not.to.deep.equal([before, before]);
  });
});
