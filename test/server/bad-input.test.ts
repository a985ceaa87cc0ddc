import { matchMaker, Protocol } from "@colyseus/core";
import { expect } from "chai";
import { enterRoom } from "../../client/net/entry.ts";
import { readConfig } from "../../server/common/config.ts";
import { distance } from "../../shared/grid/grid.ts";
import { Heading } from "../../shared/grid/heading.ts";
import type { Input } from "../../shared/protocol/input.ts";
import { until } from "../support/eventually.ts";
import { reservePort } from "../support/ports.ts";
import { barePlatform, hosting, newToken, RELEASE, refusalOf, TestServer } from "../support/server.ts";

describe("bad input", () => {
  const server = TestServer.forEachTest();
  const valid = () => ({ ...hosting(), release: RELEASE, token: newToken(), device: newToken(), initials: "AA" });

  const sentences: [object, string][] = [
    [{ initials: "A" }, "Initials are two characters"],
    [{ initials: "\x1b[" }, "Initials are two characters"],
    [{ initials: 12 }, "Initials are two characters"],
    [{ capacity: 9 }, "The number of players is a whole number from 1 to 8."],
    [{ capacity: "2" }, "The number of players is a whole number from 1 to 8."],
    [{ level: 0 }, "The starting level is a whole number from 1 to 50."],
    [{ level: 1.5 }, "The starting level is a whole number from 1 to 50."],
    [{ mode: "duel" }, "The mode is versus or coop or deathmatch or teams."],
    [{ game: "constructor" }, "This server has no such game."],
    [{ token: "" }, "A token is"],
    [{ to: "admin" }, "Say whether to"],
    [{ to: "join", id: "ABC" }, "A game ID is 6 letters and digits."],
    [{ to: "join", id: "ABCDE0" }, "A game ID never has 0, O, 1, I or L in it."],
    [{ to: "watch", id: { $ne: "" } }, "A game ID is needed."],
  ];
  for (const [changes, sentence] of sentences) {
    it(`refuses ${JSON.stringify(changes)} with a sentence, and opens no room`, async () => {
      const { status, body } = await server.post("/api/enter", { ...valid(), ...changes });
      expect(status).to.equal(400);
      expect(body.error).to.contain(sentence);
      expect(await matchMaker.query()).to.deep.equal([]);
    });
  }

  it("refuses a body that is broken or too large", async () => {
    expect(await server.post("/api/enter", "{")).to.deep.equal({
      status: 400,
      body: { error: "That request could not be read." },
    });
    expect((await server.post("/api/enter", { ...valid(), padding: "x".repeat(3000) })).status).to.equal(413);
  });

  it("refuses a client of another release", async () => {
    expect((await server.post("/api/enter", { ...valid(), release: "older" })).status).to.equal(426);
  });

  it("leaves Colyseus's own matchmaking routes closed", async () => {
    expect((await server.post("/matchmake/create/snipes", {})).status).to.equal(404);
  });

  it("takes initials and IDs as people type them", async () => {
    const { id } = await server.open(hosting());
    const guest = await server.open({ to: "join", id: ` ${id.slice(0, 3).toLowerCase()}-${id.slice(3)}\r\n` }, " jb ");
    expect(guest.ownSeat?.name).to.equal("JB");
  });

  const frames = {
    "an empty frame": [],
    "an unknown code": [99, 1, 2],
    "a cut-off input": [Protocol.ROOM_INPUT_RELIABLE, 0x80, 1],
    "an input for another structure": [Protocol.ROOM_INPUT_RELIABLE, 255, 7],
    "an input ring that points backwards": [Protocol.ROOM_INPUT_UNRELIABLE, 0, 0xff],
    "a command with an endless name": [Protocol.ROOM_DATA_BYTES, 0xdb, 255, 255, 255, 255],
    "an unknown command": [Protocol.ROOM_DATA_BYTES, 0xa1, 0x78, 0],
    "a frame over the limit": new Array(5000).fill(Protocol.PING),
  };
  for (const [name, bytes] of Object.entries(frames)) {
    it(`drops the sender of ${name}, and nobody else`, async () => {
      const bystander = await server.open(hosting());
      const { room: sender } = await enterRoom(barePlatform(server.url), { to: "join", id: bystander.id }, "XX");
      sender.connection.send(Uint8Array.from(bytes));
      await until(() => !sender.connection.isOpen);
      const { tick } = server.world(bystander.id);
      await until(() => (bystander.frame()?.snapshot.tick ?? 0) > tick + 2);
    });
  }

  it("gives no speed and no shots for sending more input", async () => {
    const { room } = await enterRoom(barePlatform(server.url), hosting({ capacity: 1 }), "XX");
    const world = server.world(room.roomId);
    const player = world.players[0]!;
    const start = player.body.cell;
    const line = room.input<Input>();
    for (let i = 0; i < 30; i++) {
      Object.assign(line.data, { tick: 1, move: Heading.right, fire: Heading.up, lagTicks: 200 });
      line.send();
    }
    await until(() => line.lastProcessed === 30);
    expect(distance(world.maze, start, player.body.cell)).to.be.at.most(world.tick);
    expect(world.bullets.length).to.be.within(1, Math.ceil(world.tick / 5));
    expect(player.input.lagTicks).to.equal(8);
  });

  it("tells a server that cannot be reached from one that has no HTTPS", async () => {
    const refusalAt = (url: string) => refusalOf(enterRoom(barePlatform(url), hosting(), "AA"));
    const [closed, open] = [`127.0.0.1:${await reservePort()}`, new URL(server.url).host];
    expect(await refusalAt(`http://${closed}`)).to.equal(`Cannot reach the server at ${closed}.`);
    expect(await refusalAt(`https://${open}`)).to.equal(
      `The server at ${open} has no HTTPS. Begin its address with http://.`,
    );
  });
});

describe("the environment", () => {
  it("has defaults, which an empty value keeps", () => {
    expect(readConfig({ PORT: " ", HOST: "" })).to.include({ PORT: 2567, HOST: undefined });
  });

  it("names a variable that is wrong", () => {
    expect(() => readConfig({ PORT: "eighty" })).to.throw(/^PORT/);
    expect(() => readConfig({ PORT: "70000" })).to.throw(/^PORT/);
  });
});
