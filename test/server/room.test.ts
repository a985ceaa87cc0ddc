import { expect } from "chai";
import type { Session } from "../../client/net/session.ts";
import { log } from "../../server/common/log.ts";
import { SNIPE } from "../../shared/games/snipes/rules/tuning.ts";
import type { Arena } from "../../shared/games/snipes/rules/world.ts";
import { Heading, NONE } from "../../shared/grid/heading.ts";
import { IDLE } from "../../shared/protocol/input.ts";
import { filled } from "../../shared/protocol/slots.ts";
import { until } from "../support/eventually.ts";
import { destroyEnemies } from "../support/play.ts";
import { endOf, hosting, refusalOf, TestServer } from "../support/server.ts";

const knownTo = (session: Session) => session.frame()?.snapshot as Arena;

describe("a room", () => {
  const server = TestServer.forEachTest();

  async function twoPlaying(): Promise<[Session, Session]> {
    const host = await server.open(hosting(), "AA");
    const guest = await server.open({ to: "join", id: host.id }, "JB");
    await until(() => knownTo(host) && knownTo(guest));
    return [host, guest];
  }

  it("has an ID of six unmistakable characters, its own", async () => {
    const sessions = await Promise.all(Array.from({ length: 10 }, () => server.open(hosting())));
    for (const { id } of sessions) expect(id).to.match(/^[2-9A-HJKMNP-Z]{6}$/);
    expect(new Set(sessions.map(({ id }) => id)).size).to.equal(10);
  });

  it("keeps lives, scores and levels in step for players and spectators", async () => {
    const [host, guest] = await twoPlaying();
    const spectator = await server.open({ to: "watch", id: host.id });
    const world = server.world(host.id);
    Object.assign(world.players[1]!, { lives: 2, score: 75 });
    destroyEnemies(world);
    for (const session of [host, guest, spectator]) {
      await until(() => knownTo(session).level === 2);
      expect(knownTo(session).players[1]).to.include({ lives: 2, score: world.players[1]!.score });
      expect(knownTo(session).maze.walls).to.deep.equal(world.maze.walls);
    }
    expect(spectator.ownSeat).to.equal(undefined);
  });

  it("shows one player's shots to the other", async () => {
    const [host, guest] = await twoPlaying();
    await until(() => {
      host.hold({ move: NONE, fire: Heading.upLeft });
      return knownTo(guest).bullets.some((bullet) => bullet?.trajectory.heading === Heading.upLeft);
    });
  });

  it("shows a shot before the server knows of it", async () => {
    const [host] = await twoPlaying();
    host.hold({ move: NONE, fire: Heading.down });
    host.hold(IDLE);
    expect((host.frame()!.predicted as Arena).bullets.filter(Boolean)).to.have.length(1);
    expect(server.world(host.id).bullets).to.have.length(0);
    await until(() => server.world(host.id).players[0]!.reloadedAt > 0);
  });

  it("gives a wrong, full or locked game each its own sentence", async () => {
    const [full] = await twoPlaying();
    const locked = await server.open(hosting({ capacity: 3 }));
    locked.send("lock", true);
    await until(() => locked.state.isLocked);
    const joining = (id: string) => refusalOf(server.open({ to: "join", id }));
    expect(await joining("222222")).to.equal("There is no game with that ID.");
    expect(await joining(full.id)).to.equal("That game is full.");
    expect(await joining(locked.id)).to.equal("The host has locked that game.");
    expect(server.room(full.id).match.seats).to.have.length(2);
  });

  it("goes on when its host leaves, and ends with the last player", async () => {
    const [host, guest] = await twoPlaying();
    const ended = endOf(await server.open({ to: "watch", id: host.id }));
    host.leave();
    await until(() => guest.state.host === guest.ownSeat?.id);
    const { tick } = knownTo(guest);
    await until(() => knownTo(guest).tick > tick + 5);
    guest.send("end");
    await until(() => guest.state.phase === "results");
    guest.leave();
    expect(await ended).to.contain("Nobody is playing, so that game is put away");
    await until(() => !server.room(host.id));
  });

  it("plays a rematch under the same ID", async () => {
    const sessions = await twoPlaying();
    server.endGame(sessions[0].id);
    for (const session of sessions) {
      await until(() => session.state.phase === "results");
      session.send("ready");
    }
    for (const session of sessions) {
      await until(() => session.state.round === 2);
      expect(knownTo(session).players.map((player) => player.lives)).to.deep.equal([5, 5]);
    }
  });

  it("sends a late joiner all of level 50 with as many snipes out as there can be", async () => {
    const host = await server.open(hosting({ capacity: 1, level: 50 }));
    const world = server.world(host.id);
    // With the player off the maze, no snipe bursts on it.
    world.players[0]!.vanishesAt = 0;
    expect(filled(world.snipes).length).to.be.above(0.9 * SNIPE.maxOut);
    host.send("pause");
    await until(() => host.state.phase === "paused");
    const late = knownTo(await server.open({ to: "watch", id: host.id }));
    expect(late.snipesLeft).to.equal(world.snipesLeft).and.to.be.above(1000);
    expect(late.occupants).to.deep.equal(world.occupants);
  });

  it("ends alone when its rules throw", async () => {
    const [bystander] = await twoPlaying();
    const victim = await server.open(hosting({ capacity: 1 }));
    const ended = endOf(victim);
    log.level = "silent";
    Object.assign(server.world(victim.id), { bullets: null });
    expect(await ended).to.contain("because of an error");
    log.level = "info";
    const { tick } = knownTo(bystander);
    await until(() => knownTo(bystander).tick > tick + 5);
  });
});

describe("a room whose window runs out", () => {
  const server = TestServer.forEachTest({ limits: { joinWindowMs: 300 } });

  it("starts by itself", async () => {
    const host = await server.open(hosting({ capacity: 4 }));
    await until(() => host.state.phase === "playing");
  });
});
