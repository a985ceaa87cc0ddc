import { Client, type Room, type SeatReservation, ServerError } from "@colyseus/sdk";
import { ELSEWHERE, REFUSALS } from "../../shared/protocol/refusal.ts";
import type { Destination, EntryRequest } from "../../shared/protocol/request.ts";
import type { MatchState } from "../../shared/protocol/state.ts";
import type { Platform } from "../platform/platform.ts";

export type MatchRoom = Room<unknown, MatchState>;

export interface Entry {
  room: MatchRoom;
  /** A first measurement, so that even the first inputs are stamped with the right tick. */
  roundTripMs: number;
  /** Given when the server was reached as localhost. */
  lanOrigin?: string;
}

/** Why a game could not be entered, as a sentence for the player. The code is 0 when the server did not answer. */
export class EntryError extends Error {
  readonly code: number;

  constructor(sentence: string, code = 0) {
    super(sentence);
    this.code = code;
  }

  /** Whether the same request may succeed if it is retried. */
  get isTemporary(): boolean {
    return this.code === 0 || this.code === 429 || (this.code >= 500 && this.code < 600);
  }
}

interface Answer {
  reservation: SeatReservation;
  lanOrigin?: string;
  dials?: number;
  error?: string;
}

const TIMEOUT_MS = 8000;

/** A game that is still there refuses with a code in the 400s. */
const isSocketLost = (error: unknown): boolean =>
  error instanceof ServerError && !(error.code >= 400 && error.code < 500);

/** Reserves a seat, giving the server `answerMs` to answer, then opens its socket and waits for the first state. */
export async function enterRoom(
  platform: Platform,
  destination: Destination,
  initials: string,
  answerMs = TIMEOUT_MS,
): Promise<Entry> {
  const request = {
    ...destination,
    initials,
    token: platform.token,
    device: platform.device,
    release: platform.release,
  };
  const enter = async () => {
    const { reservation, lanOrigin, dials = 1 } = await reserve(platform, request, AbortSignal.timeout(answerMs));
    return { ...(await dial(platform, reservation, dials, AbortSignal.timeout(TIMEOUT_MS))), lanOrigin };
  };
  try {
    // A game may end between its reservation and its socket. Asking again finds another, or says that it is gone.
    return await enter().catch((error) => (isSocketLost(error) ? enter() : Promise.reject(error)));
  } catch (error) {
    if (error instanceof EntryError) throw error;
    const refusal = Object.values(REFUSALS).find(({ code }) => error instanceof ServerError && error.code === code);
    if (refusal) throw new EntryError(refusal.message, refusal.code);
    throw new EntryError(`Cannot reach the server at ${new URL(platform.server).host}.`);
  }
}

async function reserve(platform: Platform, request: EntryRequest, signal: AbortSignal) {
  const response = await fetch(`${platform.server}/api/enter`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  });
  const answer = (await response.json()) as Answer;
  if (!response.ok) throw new EntryError(String(answer.error), response.status);
  return answer;
}

/** A router that picks a process at random may take several tries to pick the game's. */
async function dial(
  platform: Platform,
  reservation: SeatReservation,
  dials: number,
  signal: AbortSignal,
): Promise<Entry> {
  for (let left = dials - 1; ; left--) {
    try {
      return await connect(platform, reservation, signal);
    } catch (error) {
      if (left <= 0 || !(error instanceof ServerError && error.code === ELSEWHERE)) throw error;
    }
  }
}

function connect(platform: Platform, reservation: SeatReservation, signal: AbortSignal): Promise<Entry> {
  return new Promise((resolve, reject) => {
    signal.onabort = reject;
    new Client(platform.server).consumeSeatReservation<MatchState>(reservation).then((room) => {
      // The SDK has just acknowledged the join, and the state is the answer to that.
      const askedAt = platform.now();
      room.reconnection.enabled = false;
      room.onLeave((code) => reject(new ServerError(code, "The socket closed before the first state.")));
      if (signal.aborted) void room.leave(false);
      else room.onStateChange.once(() => resolve({ room, roundTripMs: platform.now() - askedAt }));
    }, reject);
  });
}
