// The same game synced as the official Colyseus tutorial teaches: a 60 Hz loop, an input message every frame,
// the default 20 patches a second, and `number` x and y on every entity. The rules are ours, at their own 25 Hz.
import { type Client, Room, Server } from "@colyseus/core";
import { Encoder, type MapSchema, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { snipes } from "../../shared/games/snipes/game.ts";
import { type Cell, xOf, yOf } from "../../shared/grid/grid.ts";
import type { Controls } from "../../shared/protocol/input.ts";

const place = () => ({ x: t.number(), y: t.number() });
const Player = schema({ ...place(), lives: t.number(), score: t.number(), onMaze: t.boolean() }, "Player");
const Hive = schema({ ...place(), hits: t.number() }, "Hive");
const Snipe = schema({ ...place(), heading: t.number(), kind: t.number() }, "Snipe");
const Bullet = schema(place(), "Bullet");
const State = schema(
  { mazeSeed: t.number(), players: t.map(Player), hives: t.map(Hive), snipes: t.map(Snipe), bullets: t.map(Bullet) },
  "State",
);

const FRAME_MS = 1000 / 60;
const TICK_MS = 1000 / snipes.tickRate;
const SEATS = [0, 1, 2, 3, 4];

class TutorialRoom extends Room {
  override state = new State();
  match = { world: snipes.rules.create({ mode: "coop", level: 1 }, SEATS, Math.random() * 2 ** 32) };
  private readonly queues: Controls[][] = SEATS.map(() => []);
  private readonly entries = new Map<MapSchema<any>, any[]>();

  override onCreate(): void {
    this.state.mazeSeed = this.match.world.maze.seed;
    this.onMessage(0, (client, input: Controls) => this.queues[client.userData]!.push(input));
    let elapsed = 0;
    this.setTimestep((delta) => {
      for (elapsed += delta; elapsed >= FRAME_MS; elapsed -= FRAME_MS) this.frame();
    });
  }

  override onJoin(client: Client): void {
    client.userData = this.clients.length - 1;
  }

  private sinceTick = 0;

  private frame(): void {
    this.sinceTick += FRAME_MS;
    if (this.sinceTick < TICK_MS) return;
    this.sinceTick -= TICK_MS;

    const { world } = this.match;
    for (const [seat, queue] of this.queues.entries()) {
      const input = queue.at(-1);
      if (input)
        snipes.rules.applyInput(world, seat, { move: input.move, fire: input.fire, tick: world.tick + 1, lagTicks: 0 });
      queue.length = 0;
    }
    snipes.rules.step(world);
    this.mirror(this.state.players, world.players, Player, (entry, player) => {
      entry.lives = player.lives;
      entry.score = player.score;
      entry.onMaze = player.onMaze;
      return player.body.cell;
    });
    this.mirror(this.state.hives, world.hives, Hive, (entry, hive) => {
      entry.hits = hive.hits;
      return hive.cell;
    });
    this.mirror(this.state.snipes, world.snipes, Snipe, (entry, snipe) => {
      entry.heading = snipe.heading;
      entry.kind = snipe.kind;
      return snipe.cell;
    });
    this.mirror(this.state.bullets, world.bullets, Bullet, (_entry, bullet) => bullet.cell);
  }

  /** Entries are kept by index, as they would be at hand if the rules worked on the schema itself. */
  private mirror<T>(map: MapSchema<any>, items: (T | undefined)[], Entry: any, copy: (entry: any, item: T) => Cell) {
    const { maze } = this.match.world;
    const entries = this.entries.get(map) ?? this.entries.set(map, []).get(map)!;
    for (let index = 0; index < Math.max(items.length, entries.length); index++) {
      const item = items[index];
      if (item) {
        const isNew = !entries[index];
        entries[index] ??= new Entry();
        if (isNew) map.set(String(index), entries[index]);
        const cell = copy(entries[index], item);
        entries[index].x = xOf(maze, cell);
        entries[index].y = yOf(maze, cell);
      } else if (entries[index]) {
        map.delete(String(index));
        entries[index] = undefined;
      }
    }
  }
}

Encoder.BUFFER_SIZE = 32 * 1024;
const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("tutorial", TutorialRoom);
server.listen(0, "127.0.0.1").then(() => console.log(`http://localhost:${(transport.server!.address() as any).port}`));
