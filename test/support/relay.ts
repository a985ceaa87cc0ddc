import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { between, seeded } from "../../shared/random.ts";

export interface Conditions {
  roundTripMs?: number;
  /** Each round trip is up to this much shorter or longer. */
  jitterMs?: number;
}

interface Link {
  client: Socket;
  server: Socket;
  isWebSocket: boolean;
  isDead: boolean;
}

/** A TCP relay on loopback that stands for a network: slow, uneven, and able to fail. */
export class Relay {
  url = "";
  /** While true, new connections are reset. */
  isDown = false;
  private readonly links = new Set<Link>();
  private readonly listener = createServer({ noDelay: true, allowHalfOpen: true }, (client) => this.accept(client));
  private readonly random = seeded(1);
  private readonly port: number;
  private readonly conditions: Conditions;
  private stalledUntil = 0;

  static async to(url: string, conditions: Conditions = {}): Promise<Relay> {
    const relay = new Relay(Number(new URL(url).port), conditions);
    await once(relay.listener.listen(0, "127.0.0.1"), "listening");
    relay.url = `http://127.0.0.1:${(relay.listener.address() as AddressInfo).port}`;
    return relay;
  }

  private constructor(port: number, conditions: Conditions) {
    this.port = port;
    this.conditions = conditions;
  }

  /** Resets every connection, at both ends. */
  cut(): void {
    for (const { client, server } of this.links) for (const socket of [client, server]) socket.destroy();
  }

  /** Stops carrying anything on the present connections, and tells neither end. */
  blackhole(): void {
    for (const link of this.links) link.isDead = true;
  }

  /** Holds everything for a while, and then delivers it in one burst. */
  stall(ms: number): void {
    this.stalledUntil = performance.now() + ms;
  }

  /** Closes the WebSockets with a code, as a platform's proxy does. */
  closeWith(code: number): void {
    for (const link of this.links) {
      if (!link.isWebSocket) continue;
      link.isDead = true;
      link.server.destroy();
      link.client.end(Buffer.from([0x88, 2, code >> 8, code & 0xff]));
    }
  }

  close(): void {
    this.listener.close();
    this.cut();
  }

  private accept(client: Socket): void {
    if (this.isDown) return void client.destroy();
    const server = connect({ port: this.port, host: "127.0.0.1", noDelay: true, allowHalfOpen: true });
    const link = { client, server, isWebSocket: false, isDead: false };
    this.links.add(link);
    client.once("data", (data) => (link.isWebSocket = /upgrade: websocket/i.test(data.toString("latin1"))));
    client.once("close", () => link.isDead || this.links.delete(link));
    // Opening a connection takes a round trip of its own.
    this.carry(link, client, server, performance.now() + (this.conditions.roundTripMs ?? 0));
    this.carry(link, server, client, 0);
  }

  private carry(link: Link, from: Socket, to: Socket, opensAt: number): void {
    const { roundTripMs = 0, jitterMs = 0 } = this.conditions;
    const queue: { due: number; deliver: () => void }[] = [];
    const flush = () => {
      const waitFor = () => Math.max(queue[0]!.due, this.stalledUntil) - performance.now();
      while (queue.length > 0 && waitFor() < 0.5) {
        const { deliver } = queue.shift()!;
        if (!link.isDead) deliver();
      }
      // A stall may be cut short.
      if (queue.length > 0) setTimeout(flush, Math.min(waitFor(), 200));
    };
    const later = (deliver: () => void) => {
      const delay = (roundTripMs + between(this.random, -jitterMs, jitterMs)) / 2;
      if (queue.push({ due: Math.max(performance.now(), opensAt) + delay, deliver }) === 1) flush();
    };
    from.on("data", (data) => later(() => to.write(data)));
    from.on("end", () => later(() => to.end()));
    from.on("close", () => later(() => to.destroySoon()));
    from.on("error", () => {});
  }
}
