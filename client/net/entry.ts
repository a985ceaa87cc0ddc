import { Client, type Room, type SeatReservation, ServerError } from "@colyseus/sdk";
import { ELSEWHERE, REFUSALS } from "../../shared/protocol/refusal.ts";
import type { Destination, EntryRequest } from "../../shared/protocol/request.ts";
import type { MatchState } from "../../shared/protocol/state.ts";
import type { Platform } from "../platform/platform.ts";
import { jsonOf, RequestError, request } from "./api.ts";

export type MatchRoom = Room<unknown, MatchState>;

export interface Entry {
  room: MatchRoom;
  /** A first measurement, so that even the first inputs are stamped with the right tick. */
  roundTripMs: number;
  /** Given when the server was reached as localhost. */
  lanOrigin?: string;
}

interface Answer {
  reservation: SeatReservation;
  lanOrigin?: string;
  dials?: number;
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
  const entry = { ...destination, initials, token: platform.token, device: platform.device, release: platform.release };
  const enter = async () => {
    const { reservation, lanOrigin, dials = 1 } = await reserve(platform, entry, AbortSignal.timeout(answerMs));
    return { ...(await dial(platform, reservation, dials, AbortSignal.timeout(TIMEOUT_MS))), lanOrigin };
  };
  try {
    // A game may end between its reservation and its socket. Asking again finds another, or says that it is gone.
    return await enter().catch((error) => (isSocketLost(error) ? enter() : Promise.reject(error)));
  } catch (error) {
    if (error instanceof RequestError) throw error;
    const refusal = Object.values(REFUSALS).find(({ code }) => error instanceof ServerError && error.code === code);
    if (refusal) throw new RequestError(refusal.message, refusal.code);
    // The server has just answered a request, so it is the socket that is at fault.
    if (error instanceof ServerError || error instanceof Event)
      throw new RequestError(
        `The server at ${new URL(platform.server).host} answers, but its WebSocket does not. A proxy or a firewall may be blocking WebSockets.`,
      );
    throw new RequestError(`The game could not start here: ${(error as Error).message}`);
  }
}

async function reserve(platform: Platform, entry: EntryRequest, signal: AbortSignal): Promise<Answer> {
  const options = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(entry),
    signal,
  };
  return jsonOf(platform, await request(platform, "/api/enter", options));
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
    new Client(platform.server, { headers: platform.headers })
      .consumeSeatReservation<MatchState>(reservation)
      .then((room) => {
        // The SDK has just acknowledged the join, and the state is the answer to that.
        const askedAt = platform.now();
        room.reconnection.enabled = false;
        room.onLeave((code) => reject(new ServerError(code, "The socket closed before the first state.")));
        if (signal.aborted) void room.leave(false);
        else room.onStateChange.once(() => resolve({ room, roundTripMs: platform.now() - askedAt }));
      }, reject);
  });
}
