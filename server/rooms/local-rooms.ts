import { matchMaker } from "@colyseus/core";
import type { Match } from "../../shared/match/match.ts";
import type { GameRoom } from "./game-room.ts";

export const localRoom = (id: string) => matchMaker.getLocalRoomById(id) as GameRoom | undefined;

/** Colyseus keeps its own list to itself. */
export const openRooms = new Set<GameRoom>();

export const localRooms = (): GameRoom[] => [...openRooms];

export const localMatches = (): Match[] => localRooms().map((room) => room.match);
