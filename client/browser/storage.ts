// A browser may block storage, or have no room left. The game then runs without remembering.

const SETTINGS = "nsnipes";
const TOKEN = "nsnipes-token";

export function loadSettings(): unknown {
  return unlessRefused(() => JSON.parse(localStorage.getItem(SETTINGS) ?? "{}")) ?? {};
}

export function saveSettings(settings: object): void {
  unlessRefused(() => localStorage.setItem(SETTINGS, JSON.stringify(settings)));
}

export function tabToken(): string {
  const kept = unlessRefused(() => sessionStorage.getItem(TOKEN));
  if (kept && /^[0-9a-f]{32}$/.test(kept)) return kept;

  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  unlessRefused(() => sessionStorage.setItem(TOKEN, token));
  return token;
}

function unlessRefused<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
