import { expect } from "chai";
import { Clock } from "../support/clock.ts";
import { until } from "../support/eventually.ts";
import { known, Person } from "../support/headless.ts";
import { hosting, TestServer } from "../support/server.ts";

describe("staying in a game", () => {
  const server = TestServer.forEachTest();

  it("says Reconnecting and carries on, while the others see who dropped, came back and left", async () => {
    const host = new Person(server.url, known());
    host.press("m", "2", "Enter");
    const id = await host.gameId();
    const relay = await server.relay();
    const guest = new Person(relay.url, { path: `/join/${id}`, saved: { initials: "JB" } });
    await guest.sees("Lives 5");
    server.calm(id);
    relay.isDown = true;
    relay.cut();
    await guest.sees("Reconnecting");
    await host.sees("JB dropped out");
    relay.isDown = false;
    await host.sees("JB is back!");
    await guest.sees((text) => !text.includes("Reconnecting"));
    guest.press("Escape");
    await host.sees("JB left");
  });

  it("pauses a solo game whose tab is hidden, until P", async () => {
    const person = new Person(server.url);
    person.press("s");
    const { match } = server.room(await person.gameId());
    person.app.setHidden(true);
    await until(() => match.phase === "paused");
    person.app.setHidden(false);
    await person.sees("Paused");
    person.press("p");
    await until(() => match.phase === "playing");
  });

  for (const when of ["enters a game", "reconnects"]) {
    it(`tells a tab from before an upgrade when it ${when}, and then reloads it once`, async () => {
      const { id } = await server.open(hosting());
      const relay = await server.relay();
      const clock = new Clock();
      let reloads = 0;
      const path = when === "reconnects" ? `/watch/${id}` : "/";
      const person = new Person(relay.url, { ...known(), path, platform: { now: clock.now, reload: () => reloads++ } });
      await person.sees(when === "reconnects" ? id : "Quick Play");
      clock.stop();
      Object.assign(person.platform, { release: "older" });
      if (when === "reconnects") relay.cut();
      else person.press("q");
      await person.sees("has been upgraded");
      expect(reloads).to.equal(0);
      clock.skip(2001);
      for (let frames = 0; frames < 2; frames++) await person.text();
      expect(reloads).to.equal(1);
    });
  }
});
