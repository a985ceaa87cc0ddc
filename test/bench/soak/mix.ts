import { setTimeout as sleep } from "node:timers/promises";
import type { Destination } from "../../../shared/protocol/request.ts";
import { between, chance, nextSeed, pick, type Random, seeded } from "../../../shared/random.ts";
import { hosting } from "../../support/server.ts";
import type { Journal } from "./journal.ts";
import { sendBadFrames, sendBadRequest } from "./junk.ts";
import { anyOptions, type Site, Visitor } from "./visitor.ts";

const PARTIES_AT_ONCE = 6;

/** Parties take these in turn. */
function destinations(random: Random): Destination[] {
  const level = chance(random, 0.3) ? 1 : between(random, 2, 50);
  const capacity = between(random, 2, 5);
  const classic = { game: "classic", options: anyOptions("classic", random) };
  return [
    hosting({ mode: "versus", level, capacity }),
    hosting({ game: "snake", capacity, options: { ...anyOptions("snake", random), arena: 0 } }),
    hosting({ ...classic, mode: pick(random, ["versus", "coop"]), capacity }),
    hosting({ mode: "coop", level, capacity: 1 }),
    { to: "quick", game: "snipes" },
    hosting({ mode: "coop", level, capacity }),
    { to: "quick", game: "snake" },
    hosting({ ...classic, mode: "coop", capacity: 1 }),
    hosting({ game: "snake", capacity, options: { ...anyOptions("snake", random), arena: 1 } }),
    { to: "quick", game: "classic" },
    { to: "daily" },
    hosting({ mode: "deathmatch", capacity }),
    { to: "quick", game: "snipes", mode: "teams" },
    hosting({ mode: "teams", capacity }),
    { to: "quick", game: "snipes", mode: "deathmatch" },
  ];
}

/** The seed decides what everyone tries. The server's mazes and the timing differ from run to run. */
export class Mix {
  private readonly site: Site;
  private readonly journal: Journal;
  private readonly random: Random;
  private parties = 0;

  constructor(site: Site, journal: Journal, seed: number) {
    this.site = site;
    this.journal = journal;
    this.random = seeded(seed);
  }

  /** Resolves once everyone has gone. */
  async play(ms: number): Promise<void> {
    const until = Date.now() + ms;
    const repeat = async (work: () => Promise<void>) => {
      while (Date.now() < until) await work();
    };
    // Two stay throughout, so that some rooms grow old.
    const regulars = ["snipes", "snake"].map((game) => {
      const regular = this.newVisitor(this.random);
      return repeat(() => regular.visit({ to: "quick", game }, until));
    });
    await Promise.all([...regulars, ...Array.from({ length: PARTIES_AT_ONCE }, () => repeat(() => this.party(until)))]);
  }

  private newVisitor(random: Random): Visitor {
    return new Visitor(this.site, this.journal, nextSeed(random));
  }

  /** One person opens a game, and others come and go while they stay. */
  private async party(closingTime: number): Promise<void> {
    const random = seeded(nextSeed(this.random));
    const choices = destinations(random);
    const until = Math.min(closingTime, Date.now() + between(random, 15_000, 45_000));
    const others: Promise<void>[] = [];
    await this.newVisitor(random).visit(choices[this.parties++ % choices.length]!, until, (id) => {
      const dice = () => seeded(nextSeed(random));
      for (let count = between(random, 1, 2); count > 0; count--) others.push(this.guest("join", id, until, dice()));
      others.push(this.guest("watch", id, until, dice()), this.pest(id, until, dice()));
    });
    await Promise.all(others);
  }

  private async guest(to: "join" | "watch", id: string, until: number, random: Random): Promise<void> {
    const guest = this.newVisitor(random);
    const isLate = to === "watch" || chance(random, 0.3);
    await sleep(between(random, 0, isLate ? 10_000 : 2000));
    while (Date.now() < until) {
      await guest.visit({ to, id }, Math.min(until, Date.now() + between(random, 2000, 30_000)));
      await sleep(between(random, 500, 4000));
    }
  }

  private async pest(id: string, until: number, random: Random): Promise<void> {
    while (Date.now() < until) {
      await sleep(between(random, 500, 3000));
      const sentAt = Date.now();
      const { url } = this.site;
      const sending = chance(random, 0.3) ? sendBadFrames(url, id, random) : sendBadRequest(url, random);
      await sending.then(
        (kind) => kind && this.journal.note(kind),
        (error) => this.journal.wasDownSince(sentAt) || this.journal.errors.push(String(error)),
      );
    }
  }
}
