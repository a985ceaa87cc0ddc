import type { Presence, SeatState } from "../../../shared/protocol/state.ts";

export interface Notice {
  text: string;
  at: number;
}

const KEPT = 5;

/** The latest news in a room. Comings and goings are read off the seats, so the server need not send them. */
export class Notices {
  latest: Notice[] = [];
  private roster: Map<number, { initials: string; presence: Presence }> | undefined;

  post(text: string, now: number): void {
    this.latest = [...this.latest, { text, at: now }].slice(-KEPT);
  }

  since(time: number): Notice[] {
    return this.latest.filter((notice) => notice.at >= time);
  }

  followSeats(seats: readonly SeatState[], now: number): void {
    const before = this.roster;
    const after = new Map(seats.map(({ id, initials, presence }) => [id, { initials, presence }]));
    this.roster = after;
    if (!before) return;
    for (const id of new Set([...before.keys(), ...after.keys()])) {
      const [was, is] = [before.get(id), after.get(id)];
      if (is?.presence === "here" && was?.presence !== "here") this.post(`${is.initials} joined!`, now);
      if (was?.presence === "here" && is?.presence !== "here") this.post(`${was.initials} left`, now);
    }
  }
}
