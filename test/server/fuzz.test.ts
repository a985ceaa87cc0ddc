import { once } from "node:events";
import { request } from "node:http";
import { Protocol } from "@colyseus/core";
import { expect } from "chai";
import fc from "fast-check";
import { Session } from "../../client/net/session.ts";
import { CHOICES, COMMANDS } from "../../shared/protocol/request.ts";
import { type BuiltServer, startBuiltServer } from "../support/built-server.ts";
import { until } from "../support/eventually.ts";
import { askToEnter, openRawSocket } from "../support/raw-client.ts";
import { barePlatform, hosting, newToken, QUICK } from "../support/server.ts";

const SEED = Number(process.env.FUZZ_SEED ?? 1983);
const samples = <Value>(arbitrary: fc.Arbitrary<Value>, numRuns: number) =>
  fc.sample(arbitrary, { seed: SEED, numRuns });

const bytes = (minLength: number, maxLength: number) => fc.array(fc.nat(255), { minLength, maxLength });

const inputFrame = bytes(7, 7).map((values) => {
  const [move, fire, lagTicks, ...tick] = values as [number, number, number];
  return [Protocol.ROOM_INPUT_RELIABLE, 0x80, ...tick, 0x81, move, 0x82, fire, 0x83, lagTicks];
});
const commandFrame = (choice: fc.Arbitrary<number[]>) =>
  fc
    .tuple(fc.constantFrom(...COMMANDS), choice)
    .map(([name, rest]) => [Protocol.ROOM_DATA_BYTES, 0xa0 + name.length, ...Buffer.from(name), ...rest]);
const plainChoice = fc.nat(CHOICES.length + 1).map((place) => [place]);

/** Junk ends a visit, so each has well-formed frames first, which reach the room. */
const visit = fc.tuple(
  fc.array(fc.oneof(inputFrame, commandFrame(plainChoice)), { minLength: 10, maxLength: 30 }),
  fc.array(commandFrame(bytes(0, 20)), { maxLength: 3 }),
  fc.oneof(
    bytes(0, 40),
    fc.tuple(fc.constantFrom(...Object.values(Protocol)), bytes(0, 20)).map(([code, rest]) => [code, ...rest]),
  ),
);

describe(`fuzzing with seed ${SEED}`, () => {
  const token = newToken();
  let server: BuiltServer;
  let bystander: Session;
  let firstSession: string | undefined;

  before(async () => {
    server = await startBuiltServer({ METRICS_TOKEN: token, LOG_LEVEL: "debug" });
  });
  after(() => server.stop());
  beforeEach(async () => {
    bystander = await Session.open({ ...barePlatform(server.url), token }, hosting({ capacity: 1 }), "BY");
    firstSession = bystander.ownSeat?.session;
  });
  afterEach(() => bystander.leave());

  async function expectNoHarm(): Promise<void> {
    const tick = () => bystander.frame()?.snapshot.tick ?? 0;
    const before = tick();
    await until(() => tick() > before + 2);
    expect(bystander.seats.map(({ session }) => session)).to.deep.equal([firstSession]);
    expect(bystander.state).to.include({ phase: "playing", round: 1, access: "unlisted" });
    expect(server.output()).not.to.contain(token);
    const lines = server.output().trim().split("\n");
    expect(lines.filter((line) => JSON.parse(line).level >= 50)).to.deep.equal([]);
  }

  it("comes to no harm from frames", async () => {
    const places = [hosting({ capacity: 1 }), hosting({ capacity: 3 }), QUICK, { to: "watch", id: bystander.id }];
    for (const [index, [orderly, odd, junk]] of samples(visit, 200).entries()) {
      const { body } = await askToEnter(server.url, places[index % places.length]!);
      const { socket, closed } = await openRawSocket(server.url, body.reservation);
      for (const frame of [...orderly, ...odd, junk, [Protocol.LEAVE_ROOM]]) socket.send(Uint8Array.from(frame));
      await closed;
    }
    await expectNoHarm();
  });

  it("comes to no harm from join options", async () => {
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.integer({ min: -1, max: 51 }));
    const field = fc.constantFrom(...Object.keys(hosting()), "id", "token", "initials", "day", "limits", "__proto__");
    const to = fc.constantFrom("host", "quick", "daily", "join", "watch");
    const statuses = new Set<number>();
    for (const [place, changes] of samples(fc.tuple(to, fc.array(fc.tuple(field, value), { maxLength: 3 })), 200)) {
      const options = { ...hosting(), to: place, id: bystander.id, ...Object.fromEntries(changes) };
      statuses.add((await askToEnter(server.url, options)).status);
    }
    expect([...statuses]).to.include.members([200, 400]);
    expect(Math.max(...statuses)).to.be.below(500);
    await expectNoHarm();
  });

  it("comes to no harm from paths, parameters and headers", async () => {
    const text = fc.oneof(
      fc.stringMatching(/^[!-~]{0,24}$/),
      fc.string({ unit: "grapheme" }).map(encodeURIComponent),
      fc.constantFrom(
        "%",
        "%00",
        "..%2f",
        "-1",
        "1e9",
        "10000",
        "solo",
        "today",
        "constructor",
        "bytes=9-1",
        "bytes=-",
      ),
    );
    const parameter = fc.constantFrom("game", "table", "start", "period", "page", "limit", "page[]", "sessionId");
    const header = fc.constantFrom(
      "Host",
      "Range",
      "Authorization",
      "Accept-Encoding",
      "Content-Type",
      "If-None-Match",
    );
    const call = fc.record({
      method: fc.constantFrom("GET", "GET", "GET", "POST", "HEAD", "PUT"),
      path: fc.oneof(
        fc.constantFrom("/api/scores", "/api/games", "/api/enter", "/metrics", "/preview.png"),
        fc.tuple(fc.constantFrom("/", "//", "/join/", "/assets/", "/api/"), text).map((parts) => parts.join("")),
      ),
      query: fc.array(fc.tuple(parameter, text), { maxLength: 3 }),
      headers: fc.dictionary(header, text, { maxKeys: 2 }),
    });
    const { port } = new URL(server.url);
    for (const { method, path, query, headers } of samples(call, 600)) {
      const target = `${path}?${query.map((pair) => pair.join("=")).join("&")}`;
      const [response] = await once(
        request({ host: "127.0.0.1", port, method, path: target, headers }).end(),
        "response",
      );
      await once(response.resume(), "end");
      expect(response.statusCode, `${method} ${target} ${JSON.stringify(headers)}`).to.be.below(500);
    }
    await expectNoHarm();
  });
});
