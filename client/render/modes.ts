import type { Mode } from "../../shared/protocol/state.ts";

export const MODES: Record<Mode, { name: string; meaning: string }> = {
  versus: { name: "Versus", meaning: "Players can shoot each other." },
  coop: { name: "Co-op", meaning: "Bullets pass through friends." },
};
