import type { SeatInfo } from "../render/game-source.ts";

interface Notice {
  kind: "arrival" | "departure" | "info";
  text: string;
  at: number;
}

const KEPT = 5;

const CHANGES = {
  joined: { kind: "arrival", words: "joined!" },
  here: { kind: "arrival", words: "is back!" },
  away: { kind: "departure", words: "dropped out" },
  left: { kind: "departure", words: "left" },
  removed: { kind: "departure", words: "was removed" },
} as const;

/** A room's latest messages. Arrivals and departures are read from the seats, so the server need not send them. */
export class Notices {
  latest: Notice[] = [];
  private roster: Map<string, Pick<SeatInfo, "name" | "bot" | "presence">> | undefined;

  post(text: string, at: number, kind: Notice["kind"] = "info"): Notice {
    const notice = { kind, text, at };
    this.latest = [...this.latest, notice].slice(-KEPT);
    return notice;
  }

  since(time: number): Notice[] {
    return this.latest.filter((notice) => notice.at >= time);
  }

  /** Posts what has changed since the last call, and returns it. */
  followSeats(seats: readonly SeatInfo[], removed: string, now: number): Notice[] {
    const after = new Map(seats.map(({ name, bot, presence }) => [name, { name, bot, presence }]));
    const before = this.roster ?? after;
    this.roster = after;
    return [...new Map([...before, ...after])].flatMap(([key, { name, bot }]) => {
      const [was = "left", is = "left"] = [before.get(key)?.presence, after.get(key)?.presence];
      const { kind, words } = CHANGES[was === "left" ? "joined" : is === "left" && name === removed ? "removed" : is];
      return was === is ? [] : this.post(`${bot ? "Bot " : ""}${name} ${words}`, now, kind);
    });
  }
}
