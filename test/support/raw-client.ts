import { once } from "node:events";
import { Protocol } from "@colyseus/core";
import { WebSocket } from "ws";
import { newToken } from "./server.ts";

interface Reservation {
  processId: string;
  roomId: string;
  sessionId: string;
}

/** As a stranger, unless the destination says who. */
export async function askToEnter(url: string, destination: object, headers: object = {}) {
  const response = await fetch(`${url}/api/enter`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify({ token: newToken(), device: newToken(), initials: "AA", ...destination }),
  });
  return { status: response.status, body: (await response.json()) as any };
}

/** Takes up a reservation without the SDK, so that a test can send what it likes. */
export async function openRawSocket(url: string, seat: Reservation) {
  const socket = new WebSocket(`${url}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`);
  const closed = new Promise<[code: number, reason: string]>((resolve) =>
    socket.once("close", (code, reason) => resolve([code, String(reason)])),
  );
  // A game that ends at this moment closes the socket without a word.
  await Promise.race([
    once(socket, "message"),
    closed.then(([code]) => Promise.reject(new Error(`Closed with ${code}.`))),
  ]);
  socket.on("error", () => {}).send(Uint8Array.of(Protocol.JOIN_ROOM));
  return { socket, closed };
}
