// A browser may block storage, or have no room left. The game then runs without remembering.
import { SECRET } from "../../shared/protocol/request.ts";

const SETTINGS = "nsnipes";
const SECRET_NAME = "nsnipes-secret";

export function loadSettings(): unknown {
  return unlessRefused(() => JSON.parse(localStorage.getItem(SETTINGS) ?? "{}")) ?? {};
}

export function saveSettings(settings: object): void {
  unlessRefused(() => localStorage.setItem(SETTINGS, JSON.stringify(settings)));
}

export const tabToken = (): string => secretIn(() => sessionStorage);

export const deviceToken = (): string => secretIn(() => localStorage);

function secretIn(storage: () => Storage): string {
  const kept = unlessRefused(() => storage().getItem(SECRET_NAME));
  if (kept && SECRET.test(kept)) return kept;

  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const secret = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  unlessRefused(() => storage().setItem(SECRET_NAME, secret));
  return secret;
}

export function unlessRefused<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
