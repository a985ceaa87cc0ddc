export interface ReplayLink {
  id: string;
  /** Where it opens. */
  seconds?: number;
}

/** What an address such as `/replay/k7qm2xk7qm2x?t=83` leads to, if it is one. The time may also be `1:23` or `83s`. */
export function replayAt(path: string): ReplayLink | undefined {
  const [, id, query] = /^\/replay\/([^/?]+)\/?(?:\?(.*))?$/i.exec(path) ?? [];
  const time = new URLSearchParams(query).get("t") ?? "";
  const seconds = time.split(":").reduce((sum, part) => 60 * sum + (Number.parseFloat(part) || 0), 0);
  // A link at the end of a sentence may have taken the full stop along.
  return id ? { id: id.toLowerCase().replace(/\W+$/, ""), seconds } : undefined;
}

export const replayPath = (id: string): string => `/replay/${id}`;
