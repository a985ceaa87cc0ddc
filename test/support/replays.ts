import { gunzipSync, gzipSync } from "node:zlib";
import type { Database } from "../../server/database/database.ts";
import { addChunk } from "../../server/replays/tables.ts";
import { GAMES } from "../../shared/games/index.ts";
import { spearCell } from "../../shared/games/snipes/rules/spear.ts";
import type { Spear } from "../../shared/games/snipes/rules/world.ts";
import { seatBot } from "../../shared/match/bots.ts";
import type { Snapshot } from "../../shared/match/game.ts";
import { createMatch, LIMITS, type Match, type MatchSettings } from "../../shared/match/match.ts";
import { playTick, startRound } from "../../shared/match/phases.ts";
import type { GameEvent } from "../../shared/protocol/packing.ts";
import { filled } from "../../shared/protocol/slots.ts";
import type { ChunkSummary, RecordedRound } from "../../shared/replay/format.ts";
import { type FinishedChunk, Recorder } from "../../shared/replay/recorder.ts";

/** A match of bots, recorded as a room would. `onTick` sees each tick after it is recorded. */
export function recordMatch(
  settings: Partial<MatchSettings>,
  bots: number,
  ticks: number,
  seed = 1,
  onTick = (_match: Match, _events: readonly GameEvent[]) => {},
) {
  const match = createMatch(
    GAMES,
    { game: "snipes", mode: "coop", level: 1, capacity: bots, access: "unlisted", ...settings },
    LIMITS,
    seed,
    0,
  );
  for (let seats = 0; seats < bots; seats++) seatBot(match, "hard", 0);
  startRound(match, 0);
  const chunks: FinishedChunk[] = [];
  const recorder = new Recorder(match.game.recording, (chunk) => chunks.push(chunk));
  const seats = match.seats.map((seat) => ({ ...seat, bot: true }));
  for (let played = 0; played < ticks && match.phase === "playing"; played++) {
    const events = playTick(match, 0);
    recorder.record(match.world!, events, seats);
    onTick(match, events);
  }
  recorder.flush();
  const { game, mode, level, options, capacity } = match.settings;
  const round = { game, mode, level, options, capacity, seed: match.seed, tickRate: match.game.tickRate };
  return { round, chunks };
}

/** A replay as the server stores it, in JSON. */
export interface StoredReplay {
  round: RecordedRound;
  chunks: { summary: ChunkSummary; data: string }[];
}

export const stored = ({ round, chunks }: ReturnType<typeof recordMatch>): StoredReplay => ({
  round,
  chunks: chunks.map(({ summary, bytes }) => ({ summary, data: gzipSync(bytes).toString("base64") })),
});

export const bytesOfChunk = ({ data }: StoredReplay["chunks"][number]): Buffer =>
  gunzipSync(Buffer.from(data, "base64"));

export async function storeReplay(
  database: Database,
  replay: string,
  { round, chunks }: StoredReplay,
  maxBytes = 1e9,
): Promise<void> {
  await database.write(async (sql) => {
    for (const [place, { summary, data }] of chunks.entries())
      await addChunk(
        sql,
        { replay, gameId: "GONE22", round, key: `${replay} ${place}`, summary, data: Buffer.from(data, "base64") },
        maxBytes,
      );
  });
}

const only = (item: any, names: string) => item && names.split(" ").map((name) => item[name]);
const each = (items: any[], names: string) => filled(items).map((item) => only(item, names));
const playersIn = ({ players }: any, names: string) =>
  players.map((player: any) => [
    player.body.cell,
    ...only(player, `seat onMaze since hasLeft lives score kills hives playersShot${names}`),
  ]);

/** All that is drawn of each game's snapshot. */
const SHOWN: Record<string, (snapshot: any) => unknown> = {
  snipes: (arena) => ({
    level: only(
      arena,
      "tick level zone sightCols levelStart clockTicks clearedAt buriedHives hivesTotal snipesTotal snipesLeft gates teleporters",
    ),
    players: playersIn(arena, " deaths accidents gun gunUntil rapidUntil shieldUntil upgrades"),
    hives: each(arena.hives, "cell hits toughness growsAt isQueen queenKind strikesAt heading shieldUntil side"),
    snipes: each(arena.snipes, "slot cell heading kind side"),
    bullets: each(arena.bullets, "slot cell heading owner gun"),
    spears: filled<Spear>(arena.spears).map((spear) => [
      spearCell(arena.maze, spear, arena.tick),
      spear.heading,
      spear.side,
    ]),
    pickups: each(arena.pickups, "cell prize vanishesAt"),
    props: each(arena.props, "cell kind hits explodesAt"),
    offers: each(arena.offers, "seat cell upgrade"),
  }),
  classic: (arena) => ({
    counts: [arena.skill.code, ...only(arena, "tick snipesDestroyed ghostsDestroyed")],
    players: playersIn(arena, ""),
    hives: each(arena.hives, "cell"),
    snipes: each(arena.snipes, "cell heading isGhost"),
    shots: each(arena.shots, "cell heading owner"),
    explosions: each(arena.explosions, "cell victim start"),
  }),
  snake: (field) => ({
    field: only(field, "tick options startsAt"),
    fruit: filled(field.fruit),
    snakes: each(field.snakes, "seat isAlive body fruit hasLeft"),
  }),
};

export const shownIn = (game: string, snapshot: Snapshot): string => JSON.stringify(SHOWN[game]!(snapshot));
