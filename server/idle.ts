import type { Server } from "node:http";

/** Calls `onIdle` once nobody has been connected for that long. */
export function whenIdle(http: Server, idleMs: number, onIdle: () => void): void {
  const timer = setTimeout(() => http.getConnections((_, count) => (count > 0 ? timer.refresh() : onIdle())), idleMs);
  http.on("connection", (connection) => connection.once("close", () => timer.refresh()));
}
