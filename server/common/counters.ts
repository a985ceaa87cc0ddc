import { Counter } from "prom-client";

/** Bytes of game frames. These are plain numbers because every frame adds to one. */
export const traffic = { sent: 0, received: 0 };

export const refusals = new Counter({
  name: "nsnipes_refusals_total",
  help: "Requests refused and sockets cut off.",
  labelNames: ["reason"],
  registers: [],
});
