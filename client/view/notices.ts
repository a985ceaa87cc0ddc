import type { SeatInfo } from "../render/game-source.ts";

interface Notice {
  text: string;
  at: number;
}

const KEPT = 5;

const NEWS = { here: "is back!", away: "dropped out", left: "left" };

/** The latest news in a room. Comings and goings are read off the seats, so the server need not send them. */
export class Notices {
  latest: Notice[] = [];
  private roster: Map<string, SeatInfo> | undefined;

  post(text: string, now: number): void {
    this.latest = [...this.latest, { text, at: now }].slice(-KEPT);
  }

  since(time: number): Notice[] {
    return this.latest.filter((notice) => notice.at >= time);
  }

  /** Posts what has changed since the last call, and returns it. */
  followSeats(seats: readonly SeatInfo[], now: number): string[] {
    const before = this.roster;
    const after = new Map(seats.map(({ id, name, bot, presence }) => [`${id} ${name}`, { id, name, bot, presence }]));
    this.roster = after;
    const news: string[] = [];
    for (const [key, { name, bot }] of before ? new Map([...before, ...after]) : []) {
      const [was = "left", is = "left"] = [before?.get(key)?.presence, after.get(key)?.presence];
      if (was !== is) news.push(`${bot ? "Bot " : ""}${name} ${was === "left" ? "joined!" : NEWS[is]}`);
    }
    for (const text of news) this.post(text, now);
    return news;
  }
}
