import { expect } from "chai";
import { Person } from "../support/headless.ts";
import { hosting, TestServer } from "../support/server.ts";

describe("a player whose link falls silent", () => {
  const server = TestServer.forEachTest();

  for (const [mode, promise] of [
    ["coop", "Your seat, score and lives are being kept."],
    ["versus", "Your seat and score are being kept."],
  ]) {
    it(`is promised in ${mode} only what the server does, and then plays on`, async () => {
      const { id } = await server.open(hosting({ mode }));
      const relay = await server.relay();
      const guest = new Person(relay.url, { path: `/join/${id}`, saved: { initials: "BB" } });
      await server.calmFromStart(id);
      await guest.sees("Lives 5");
      relay.stall(60_000);
      expect(await guest.sees("The connection dropped.")).to.contain(promise);
      relay.stall(0);
      expect(await guest.sees((text) => !text.includes("Reconnecting"))).to.not.contain("Watching");
    });
  }
});
