import { expect } from "chai";
import { ButtonFocus } from "../../client/controls/button-focus.ts";
import { GamepadControls } from "../../client/controls/gamepad.ts";
import { until } from "../support/eventually.ts";
import { known, Person } from "../support/headless.ts";
import { TestServer } from "../support/server.ts";

const [A, B, START, UP, DOWN, LEFT, RIGHT] = [0, 1, 9, 12, 13, 14, 15];

/** A person whose gamepad runs on the test's own clock. */
function withGamepad(person: Person) {
  const focus = new ButtonFocus();
  const controls = new GamepadControls(person.app, focus);
  let now = 0;
  person.screen.device = "gamepad";
  const frame = (down?: number) => {
    person.app.update();
    person.screen.clear();
    person.app.draw(person.screen);
    focus.draw(person.screen);
    now += 50;
    const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === down }));
    controls.update([{ axes: [], buttons }], now);
  };
  return {
    focused: () => focus.current?.label.trim(),
    rest: () => (now += 1000),
    press(...buttons: number[]) {
      for (const button of buttons) {
        frame(button);
        frame();
      }
    },
  };
}

describe("a gamepad", () => {
  const server = TestServer.forEachTest();

  it("goes round a menu, and types on the keypad", async () => {
    const person = new Person(server.url);
    const pad = withGamepad(person);
    pad.press(UP);
    expect(pad.focused()).to.equal("Exit");
    pad.press(UP, RIGHT, A, RIGHT, A, RIGHT, A);
    expect(person.app.initials).to.equal("BC");
  });

  it("keeps its place on a button whose name changes, and goes back with B", async () => {
    const person = new Person(server.url);
    const pad = withGamepad(person);
    person.press("o");
    pad.press(DOWN, DOWN, RIGHT, A, A);
    expect(pad.focused()).to.equal("Palette: green. Next");
    pad.press(B);
    await person.sees("Start a New Game");
  });

  it("chats, and picks the next game", async () => {
    const person = new Person(server.url, known());
    person.press("m", "Enter");
    const guest = await server.open({ to: "join", id: await person.gameId() }, "JB");
    await person.sees("Hives");
    const pad = withGamepad(person);
    pad.press(START, DOWN, A, RIGHT, A);
    await until(() => guest.seats[0]!.phrase === 1);

    server.endGame(guest.id);
    await person.sees("Results");
    pad.press(RIGHT, RIGHT, A, RIGHT, A, UP);
    expect(pad.focused()).to.equal("Cancel");
    pad.press(LEFT, A);
    await until(() => guest.state.game === "snake");
  });

  it("never leaves a running game with B, nor skips its end with buttons still being mashed", async () => {
    const person = new Person(server.url);
    const pad = withGamepad(person);
    pad.press(A);
    const id = await person.gameId();
    pad.press(START);
    await person.sees("Leave the game");
    pad.press(B, B, B);
    expect(person.app.stickVerbs).to.deep.equal({ move: "Move", fire: "Fire" });

    server.endGame(id);
    await person.sees("═ GAME OVER ═");
    pad.press(...new Array<number>(10).fill(B), A);
    expect(await person.text()).to.contain("═ GAME OVER ═");
    pad.rest();
    pad.press(B);
    await person.sees("Start a New Game");
  });
});
