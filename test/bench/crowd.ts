import { Client } from "@colyseus/sdk";
import { enterRoom, type MatchRoom } from "../../client/net/entry.ts";
import { InputSender } from "../../client/net/input-sender.ts";
import { TickClock } from "../../client/net/tick-clock.ts";
import { GAMES, type GameName } from "../../shared/games/index.ts";
import { HEADINGS, NONE } from "../../shared/grid/heading.ts";
import { type Controls, IDLE, type Input } from "../../shared/protocol/input.ts";
import { CHOICES, type Choice, type Command, type Destination } from "../../shared/protocol/request.ts";
import { readTick } from "../../shared/protocol/state.ts";
import { chance, pick, seeded } from "../../shared/random.ts";
import { barePlatform, hosting } from "../support/server.ts";

export const command = (room: MatchRoom, name: Command, choice?: Choice): void =>
  room.sendBytes(name, Uint8Array.of(CHOICES.indexOf(choice)));

export const FRAME_MS = 1000 / 60;

/** The standard player: turns about 3 times a second, and fires half of the time, in bursts of about a second. */
export function scriptedKeys(seed: number): () => Controls {
  const random = seeded(seed);
  const keys = { ...IDLE };
  let lastAt = performance.now();
  return () => {
    const seconds = (performance.now() - lastAt) / 1000;
    lastAt += seconds * 1000;
    if (chance(random, 3 * seconds))
      keys.move = pick(
        random,
        HEADINGS.filter((heading) => heading !== keys.move),
      )!;
    if (chance(random, seconds)) keys.fire = keys.fire === NONE ? pick(random, HEADINGS)! : NONE;
    return { ...keys };
  };
}

/** Real SDK clients that decode every patch and send what the real client sends, but draw nothing. */
export class Crowd {
  readonly rooms: MatchRoom[] = [];
  games = 0;
  private readonly url: string;
  private readonly timers: NodeJS.Timeout[] = [];

  constructor(url: string) {
    this.url = url;
  }

  /** Opens games, a few at a time, until there are so many. */
  async grow(games: number, open: () => Promise<unknown>): Promise<void> {
    const opener = async () => {
      while (this.games < games) {
        this.games++;
        await open();
      }
    };
    await Promise.all(Array.from({ length: 8 }, opener));
  }

  async enter(destination: Destination): Promise<MatchRoom> {
    const { room } = await enterRoom(barePlatform(this.url), destination, "AA");
    this.rooms.push(room);
    return room;
  }

  async openGame(players = 5, choices: object = {}): Promise<MatchRoom> {
    const host = await this.enter(hosting({ mode: "coop", capacity: players, ...choices }));
    const guests = Array.from({ length: players - 1 }, () => this.enter({ to: "join", id: host.roomId }));
    this.everyFrame([host, ...(await Promise.all(guests))].map((room) => this.drive(room)));
    return host;
  }

  /** One scripted player and seven hard bots. */
  async openWithBots(choices: object = {}): Promise<MatchRoom> {
    const host = await this.openGame(1, { capacity: 8, ...choices });
    for (let bots = 0; bots < 7; bots++) command(host, "addBot", "hard");
    // Hive War waits for people to choose sides.
    command(host, "start");
    return host;
  }

  async openBaselineGame(): Promise<void> {
    const client = new Client(this.url);
    const host = await client.create("tutorial");
    const rooms = [host, ...(await Promise.all([1, 2, 3, 4].map(() => client.joinById(host.roomId))))];
    this.everyFrame(
      rooms.map((room) => {
        const keys = scriptedKeys(this.rooms.push(room));
        return () => room.send(0, keys());
      }),
    );
  }

  private drive(room: MatchRoom): () => void {
    const keys = scriptedKeys(this.rooms.indexOf(room) + 1);
    const clock = new TickClock(GAMES[room.name as GameName].tickRate);
    const inputSender = new InputSender(room.input<Input>(), clock);
    room.onStateChange((state) => {
      if (state.phase !== "playing") return;
      const now = performance.now();
      clock.onPatch(readTick(state), now);
      inputSender.acknowledge();
      if (clock.wantsPing(now)) room.ping((ms) => clock.onPing(ms));
    });
    return () => room.state.phase === "playing" && inputSender.hold(keys(), performance.now());
  }

  private everyFrame(steps: (() => void)[]): void {
    const frame = () => {
      for (const step of steps) step();
    };
    this.timers.push(setInterval(frame, FRAME_MS));
  }

  async leave(): Promise<void> {
    for (const timer of this.timers.splice(0)) clearInterval(timer);
    this.games = 0;
    // A round that is under way would wait for its last player, and count in the next measurement.
    for (const room of this.rooms) if (room.state.world && room.connection.isOpen) command(room, "end");
    await Promise.all(this.rooms.splice(0).map((room) => room.connection.isOpen && room.leave()));
  }
}
