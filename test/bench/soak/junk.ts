import { setTimeout as sleep } from "node:timers/promises";
import { Protocol } from "@colyseus/core";
import { below, between, chance, pick, type Random } from "../../../shared/random.ts";
import { askToEnter, openRawSocket } from "../../support/raw-client.ts";
import { hosting } from "../../support/server.ts";
import type { Kind } from "./journal.ts";

const noise = (random: Random, length: number): number[] => Array.from({ length }, () => below(random, 256));

/** Takes a place in a game, sends keys that make no sense, and then a frame for which it must be cut off. */
export async function sendBadFrames(url: string, id: string, random: Random): Promise<Kind | undefined> {
  const { body } = await askToEnter(url, { to: chance(random, 0.5) ? "join" : "watch", id });
  // The game may end at any step.
  const raw = body.reservation && (await openRawSocket(url, body.reservation).catch(() => undefined));
  if (!raw) return undefined;
  for (let count = between(random, 0, 20); count > 0; count--) {
    const [move, fire, lagTicks, ...tick] = noise(random, 7) as [number, number, number];
    raw.socket.send(Uint8Array.of(Protocol.ROOM_INPUT_RELIABLE, 0x80, ...tick, 0x81, move, 0x82, fire, 0x83, lagTicks));
    await sleep(40);
  }
  if (raw.socket.readyState !== raw.socket.OPEN) return undefined;
  const frames = [
    [],
    [between(random, 64, 255), ...noise(random, 8)],
    [Protocol.ROOM_INPUT_RELIABLE, 0x80, ...noise(random, 2)],
    [Protocol.ROOM_DATA_BYTES, 0xdb, ...noise(random, 4)],
    [Protocol.ROOM_DATA_BYTES, 0xa1, 0x78, 0],
    noise(random, 5000),
  ];
  const frame = pick(random, frames)!;
  raw.socket.send(Uint8Array.from(frame));

  const isCutOff = await Promise.race([raw.closed, sleep(15_000, false, { ref: false })]);
  raw.socket.terminate();
  if (!isCutOff) throw new Error(`The server put up with the frame [${frame.slice(0, 10)}].`);
  return "badFrames";
}

export async function sendBadRequest(url: string, random: Random): Promise<Kind> {
  const word = Buffer.from(noise(random, 9)).toString("base64url");
  const get = (path: string) => fetch(url + path, { headers: { Connection: "close" } });
  const post = (body: string) =>
    fetch(`${url}/api/enter`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  const requests = [
    () => askToEnter(url, hosting({ [pick(random, [...Object.keys(hosting()), "token", "initials"])!]: word })),
    () => askToEnter(url, hosting({ game: "snake", options: { speed: word } })),
    () => askToEnter(url, { to: "join", id: word }),
    () => post(`{"${word}`),
    () => post(JSON.stringify({ padding: word.repeat(500) })),
    () => get(`/api/scores?${pick(random, ["game", "table", "period", "page"])}=${word}`),
    () => get(`/join/%${word}%`),
    () => get(`/${word}`),
  ];
  const request = pick(random, requests)!;
  const answer = await request();
  if (answer instanceof Response) await answer.arrayBuffer();
  if (answer.status < 400 || answer.status >= 500) throw new Error(`Status ${answer.status} for ${request}`);
  return "badRequests";
}
