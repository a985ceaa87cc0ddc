import { createHash, timingSafeEqual } from "node:crypto";
import { Router } from "express";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { type Match, people } from "../../shared/match/match.ts";
import { refusals, traffic } from "../common/counters.ts";
import { localMatches } from "../rooms/local-rooms.ts";
import type { Scores } from "../scores/scores.ts";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

const overMatches = (count: (match: Match) => number) => (): number =>
  localMatches().reduce((sum, match) => sum + count(match), 0);

function registerMetrics(scores: Scores): Registry {
  const registry = new Registry();
  const registers = [registry];
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  const rooms = overMatches(() => 1);
  const players = overMatches((match) => people(match).length);
  const spectators = overMatches((match) => match.spectators.length);
  gauge("nsnipes_rooms", "Open rooms.", rooms);
  gauge("nsnipes_players", "People who hold a seat.", players);
  gauge("nsnipes_spectators", "People who watch.", spectators);
  gauge("nsnipes_unsaved_results", "Results that wait for the database.", () => scores.pending);
  new Counter({
    name: "nsnipes_bytes_total",
    help: "Bytes of game frames.",
    labelNames: ["direction"],
    registers,
    collect() {
      this.reset();
      for (const [direction, bytes] of Object.entries(traffic)) this.inc({ direction }, bytes);
    },
  });
  registry.registerMetric(refusals);
  collectDefaultMetrics({ register: registry });
  return registry;
}

/** Without a token there is no such page, and nothing is measured. */
export function metricsRoutes(token: string | undefined, scores: Scores): Router {
  if (!token) return Router();
  const registry = registerMetrics(scores);
  const expected = digest(`Bearer ${token}`);
  return Router().get("/metrics", async (request, response) => {
    response.set("Cache-Control", "no-store");
    if (timingSafeEqual(digest(request.get("Authorization") ?? ""), expected)) {
      response.type(registry.contentType).send(await registry.metrics());
    } else response.status(401).set("WWW-Authenticate", "Bearer").json({ error: "That needs the metrics token." });
  });
}
