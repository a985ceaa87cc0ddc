import { once } from "node:events";
import { expect } from "chai";
import { WebSocket } from "ws";
import { Session } from "../../client/net/session.ts";
import { readConfig } from "../../server/common/config.ts";
import { REFUSALS } from "../../shared/protocol/refusal.ts";
import type { Destination } from "../../shared/protocol/request.ts";
import { readTick } from "../../shared/protocol/state.ts";
import { pick, seeded } from "../../shared/random.ts";
import { arenaIn } from "../support/broadcast.ts";
import { type BuiltServer, startBuiltServer } from "../support/built-server.ts";
import { type Daemon, describeWithDaemons, startNginx, startRedis } from "../support/daemons.ts";
import { eventually, until } from "../support/eventually.ts";
import { bundleOfRelease } from "../support/other-release.ts";
import { reservePort } from "../support/ports.ts";
import { Postgres, queryPostgres } from "../support/postgres.ts";
import { askToEnter } from "../support/raw-client.ts";
import { startRouter } from "../support/router.ts";
import { barePlatform, endOf, hosting, QUICK, refusalOf } from "../support/server.ts";
import { afterThisTest, tidyUp } from "../support/tidy.ts";

const portOf = ({ url }: BuiltServer): number => Number(new URL(url).port);
const arenaOf = (session: Session) => arenaIn(session.state);

describe("REDIS_URL", () => {
  it("is refused without DATABASE_URL", () => {
    expect(() => readConfig({ REDIS_URL: "redis://127.0.0.1" })).to.throw(/^DATABASE_URL: must be set with REDIS_URL/);
  });
});

describeWithDaemons("three processes", () => {
  const postgres = Postgres.forSuite();
  const { warn } = console;
  let redis: Daemon;
  let shared: { REDIS_URL: string; REDIS_TLS: string; DATABASE_URL: string };
  const servers: BuiltServer[] = [];
  let router: Awaited<ReturnType<typeof startRouter>>;

  const start = (environment: object = {}, bundle = "dist/server.js") =>
    startBuiltServer({ ...shared, ...environment }, ["--import", "./test/support/scorer.js", bundle]);

  /** More, for one test. */
  async function startOthers(environmentOf: (index: number) => object, count = 3): Promise<BuiltServer[]> {
    const others = await Promise.all(Array.from({ length: count }, (_, index) => start(environmentOf(index))));
    afterThisTest(() => Promise.all(others.map((other) => other.stop())));
    return others;
  }

  async function open(destination: Destination, host = barePlatform(router.url)): Promise<Session> {
    const session = await Session.open(host, destination, "AA");
    afterThisTest(() => session.leave());
    return session;
  }

  /** Two players, who reconnect through the router, in a listed game on the given process. */
  async function gameOn(server: BuiltServer, score: number): Promise<[Session, Session]> {
    const host = barePlatform(server.url);
    const first = await open(hosting({ mode: "coop" }), host);
    Object.assign(host, { server: router.url });
    first.send("list", true);
    const second = await open({ to: "join", id: first.id });
    await giveScore(server, first, score);
    return [first, second];
  }

  async function giveScore({ child }: BuiltServer, session: Session, score: number): Promise<void> {
    child.send({ id: session.id, score });
    expect(await once(child, "message")).to.include(true);
    await until(() => session.state.round > 0 && arenaOf(session).players[0]?.score === score);
  }

  async function playsOn(session: Session): Promise<void> {
    const tick = readTick(session.state);
    await until(() => session.status === "connected" && readTick(session.state) > tick + 5);
  }

  const listedIds = async (url = router.url): Promise<string[] | undefined> =>
    ((await (await fetch(`${url}/api/games`)).json()) as any).games?.map((game: any) => game.id);

  const recorded = async (min: number): Promise<number[]> => {
    const query = `select score from scores where score between ${min} and ${min + 99} order by score`;
    return (await queryPostgres(shared.DATABASE_URL, query)).map(({ score }) => score);
  };

  before(async () => {
    // The SDK reports every socket that is told to dial again.
    console.warn = () => {};
    // Each program that is started listens for this process to exit.
    process.setMaxListeners(20);
    const started = await startRedis();
    redis = started.redis;
    shared = { REDIS_URL: started.url, REDIS_TLS: "self-signed", DATABASE_URL: await postgres.newDatabase() };
    const random = seeded(1);
    router = await startRouter(() => portOf(pick(random, servers)!));
  });
  beforeEach(async () => {
    await redis.start();
    servers.push(...(await Promise.all(Array.from({ length: 3 - servers.length }, () => start()))));
  });
  afterEach(async () => {
    await tidyUp();
    for (const server of servers) expect(server.output()).not.to.contain('"level":50');
  });
  after(async () => {
    console.warn = warn;
    router.close();
    await Promise.all(servers.map((server) => server.stop()));
    await redis.stop();
  });

  it("do not start on a certificate that is not trusted, and say what to set", async () => {
    const output = await refusalOf(start({ REDIS_TLS: "" }));
    expect(output).to.contain("set REDIS_TLS=self-signed").and.not.to.contain("hive-secret");
  });

  it("take 200 joins and 200 reconnections through a random router", async () => {
    const ids = new Set<string>();
    for (let game = 0; game < 25; game++) {
      const hosts = Array.from({ length: 8 }, () => barePlatform(router.url));
      const first = await open(hosting({ capacity: 8 }), hosts[0]);
      const { id } = first;
      const joined = [first, ...(await Promise.all(hosts.slice(1).map((host) => open({ to: "join", id }, host))))];
      const seats = joined.map((session) => session.ownSeat!.id);
      const again = await Promise.all(hosts.map((host) => open({ to: "join", id }, host)));
      expect(again.map((session) => session.ownSeat?.id)).to.deep.equal(seats);
      // Or the round would run on, for its kept seats.
      again[0]!.send("end");
      for (const session of again) session.leave();
      ids.add(id);
    }
    expect(ids.size).to.equal(25);
  });

  it("share Quick Play, the list and watching", async () => {
    const players = await Promise.all(Array.from({ length: 6 }, () => open(QUICK)));
    const { id } = players[0]!;
    expect(players.map((player) => player.id)).to.deep.equal(Array(6).fill(id));
    for (const { url } of servers) expect(await listedIds(url)).to.include(id);
    await playsOn(await open({ to: "watch", id }));
  });

  it("lose no game or score when each is replaced during play", async () => {
    const games = await Promise.all(servers.map((server, index) => gameOn(server, 1000 + index)));
    const spectator = await open({ to: "watch", id: games[0]![0].id });
    const sessions = [...games.flat(), spectator];
    const essence = (session: Session) => {
      const { maze, players } = arenaOf(session);
      return [session.ownSeat?.id, maze.seed, players.map(({ score, lives }) => [score, lives])];
    };
    await until(() => sessions.every((session) => arenaOf(session).players[0]!.score >= 1000));
    const before = sessions.map(essence);

    const replacements = await Promise.all(servers.map(() => start()));
    for (const replacement of replacements) {
      const old = servers.shift()!;
      servers.push(replacement);
      await old.stop();
      expect(old.child.exitCode).to.equal(0);
      await until(() => sessions.every(({ status }) => status === "connected"));
    }
    await Promise.all(sessions.map(playsOn));
    expect(sessions.map(({ isRestarting }) => isRestarting)).not.to.include(false);
    expect(sessions.map(essence)).to.deep.equal(before);
    expect(await listedIds()).to.include.members(games.map(([{ id }]) => id));
    expect(await recorded(1000)).to.deep.equal([1000, 1000, 1001, 1001, 1002, 1002]);
  });

  it("keep a new release out of an old one's game, and then carry the game over to it", async () => {
    const next = await start({}, bundleOfRelease("next"));
    afterThisTest(next.stop);
    const old = servers.shift()!;
    const tab = barePlatform(old.url);
    const player = await open(hosting({ capacity: 1 }), tab);
    await giveScore(old, player, 3000);
    Object.assign(tab, { server: next.url });
    const reload = () => open({ to: "join", id: player.id }, { ...tab, release: "next" });
    expect(await refusalOf(reload())).to.equal(REFUSALS.unavailable.message);

    const ended = endOf(player);
    await old.stop();
    expect(await ended).to.equal(REFUSALS.outdated.message);
    const reloaded = await reload();
    await playsOn(reloaded);
    expect([reloaded.ownSeat?.id, arenaOf(reloaded).players[0]!.score]).to.deep.equal([0, 3000]);
  });

  it("carry on the games of one that is killed, with their scores", async () => {
    const [[victim], [bystander]] = await Promise.all([gameOn(servers[0]!, 2000), gameOn(servers[1]!, 100)]);
    await until(async () => (await recorded(2000)).length === 2);
    servers.shift()!.child.kill("SIGKILL");
    await until(() => victim.status === "reconnecting");
    await until(() => victim.status === "connected");
    await playsOn(victim);
    expect(arenaOf(victim).players.map(({ score }) => score)).to.deep.equal([2000, 2000]);
    expect(await listedIds()).to.include.members([bystander.id, victim.id]);
    await playsOn(bystander);
    expect(await recorded(2000)).to.deep.equal([2000, 2000]);
  });

  it("answer 503 for the game of one that is frozen, which goes on with it", async () => {
    const [player] = await gameOn(servers[0]!, 4000);
    await until(async () => (await recorded(4000)).length === 2);
    const { child } = servers[0]!;
    child.kill("SIGSTOP");
    afterThisTest(() => child.kill("SIGCONT"));
    const frozenAt = readTick(player.state);
    const statuses = new Set<number>();
    // Asking is what makes the others take its rooms off the list.
    do statuses.add((await askToEnter(servers[1]!.url, { to: "watch", id: player.id })).status);
    while ((await listedIds(servers[1]!.url))?.includes(player.id) || player.status === "connected");
    statuses.add((await askToEnter(servers[1]!.url, { to: "watch", id: player.id })).status);
    child.kill("SIGCONT");
    expect([...statuses]).to.deep.equal([503]);
    await until(() => player.status === "connected");
    expect(readTick(player.state)).to.be.at.least(frozenAt);
    await playsOn(player);
  });

  it("take a killed process's game off the list though nobody asks for it", async () => {
    const players = await gameOn(servers[0]!, 100);
    const { id } = players[0];
    await eventually(listedIds, (ids) => !!ids?.includes(id), "the game");
    const killed = servers.shift()!;
    killed.child.kill("SIGSTOP");
    for (const player of players) player.leave();
    killed.child.kill("SIGKILL");
    expect(await eventually(listedIds, (ids) => ids?.includes(id) === false, "it go")).not.to.include(id);
  });

  it("play on while Redis is away, refuse new games plainly, and recover", async () => {
    const [player] = await gameOn(servers[0]!, 100);
    const { id } = player;
    await redis.stop();
    await until(() => servers.every((server) => server.output().includes("Redis is away.")));
    for (const destination of [hosting(), QUICK]) {
      expect(await refusalOf(open(destination))).to.equal(REFUSALS.unavailable.message);
    }
    await playsOn(player);
    await playsOn(await open({ to: "watch", id }, barePlatform(servers[0]!.url)));

    await redis.start();
    for (const { url } of servers) await until(async () => (await listedIds(url))?.includes(id));
    await playsOn(await open({ to: "watch", id }));
    await playsOn(await open(hosting({ capacity: 1 })));
    expect(player.status).to.equal("connected");
  });

  it("send each socket straight to its process behind the nginx example, and count requests together", async () => {
    const port = await reservePort();
    let nginx: Daemon | undefined;
    // It stops last, so that the processes can say goodbye through it.
    afterThisTest(() => nginx?.stop());
    const others = await startOthers((index) => ({
      PUBLIC_ADDRESS: `127.0.0.1:${port}/p${index + 1}`,
      CLIENT_IP_HEADER: "X-Forwarded-For",
      WRONG_IDS_PER_MINUTE: "3",
    }));
    nginx = await startNginx("docs/nginx-cluster.conf", port, (site) =>
      site.replace(/:257(\d)/g, (_, index) => `:${others.map(portOf)[index - 1]}`),
    );
    const guess = async ({ url }: BuiltServer) =>
      (await askToEnter(url, { to: "join", id: "AAAAAA" }, { "X-Forwarded-For": "192.0.2.7" })).status;
    const statuses: number[] = [];
    for (const other of [...others, others[0]!]) statuses.push(await guess(other));
    expect(statuses).to.deep.equal([404, 404, 404, 429]);

    const site = `http://127.0.0.1:${port}`;
    const addresses = new Set<string>();
    for (let game = 0; game < 3; game++) {
      const { id } = await open(hosting(), barePlatform(site));
      await playsOn(await open({ to: "join", id }, barePlatform(site)));
      const { body } = await askToEnter(site, { to: "watch", id });
      expect(body.dials).to.equal(1);
      addresses.add(body.reservation.publicAddress);
      // Out of step with nginx's round of three, so that the next game opens on another process.
      await fetch(`${site}/healthz`);
    }
    expect(addresses.size).to.equal(3);
  });

  it("serve a game under a path, through a random router and by their own addresses", async () => {
    const BASE_PATH = "/games/snipes";
    const others = await startOthers(() => ({ BASE_PATH }), 2);
    const random = seeded(2);
    const site = await startRouter(() => portOf(pick(random, others)!));
    afterThisTest(site.close);
    const port = await reservePort();
    const [direct] = await startOthers(
      () => ({ BASE_PATH, PORT: String(port), PUBLIC_ADDRESS: `127.0.0.1:${port}${BASE_PATH}/p3` }),
      1,
    );

    for (const { url } of [...others, direct!]) {
      const { id } = await open(hosting(), barePlatform(url + BASE_PATH));
      await playsOn(await open({ to: "join", id }, barePlatform(site.url + BASE_PATH)));
    }
  });

  it("ask Fly to replay a socket on its game's machine", async () => {
    const [right, wrong] = await startOthers((index) => ({ FLY_MACHINE_ID: `machine${index}` }), 2);
    const { processId, roomId, sessionId } = (await askToEnter(right!.url, hosting())).body.reservation;
    const socket = new WebSocket(`${wrong!.url}/${processId}/${roomId}?sessionId=${sessionId}`);
    const [request, response] = await once(socket, "unexpected-response");
    request.destroy();
    expect(response.headers["fly-replay"]).to.equal("instance=machine0");
  });
});
