import { Protocol } from "@colyseus/core";
import { WebSocket } from "ws";
import type { Link } from "../../shared/match/absence.ts";
import { INPUT_FIELD_BYTES } from "../../shared/protocol/input-state.ts";
import { refusals, traffic } from "../common/counters.ts";

/** The longest frame that a client has reason to send is a command with its argument. */
export const LONGEST_FRAME_BYTES = 32;

/** Several times what two hands on a keyboard can do. */
const FRAMES_A_SECOND = 100;
/** What a stalled network held back arrives all at once. */
export const BURST_FRAMES = 500;
/** Minutes of play, or several whole states. A client that is cut off reconnects to a fresh state. */
export const MAX_UNSENT_BYTES = 256 * 1024;

const POLICY_VIOLATION = 1008;
/** In a schema, a field's byte is this operation plus the field's index. */
const SET_FIELD = 0x80;

function isWellFormed(frame: Buffer): boolean {
  switch (frame[0]) {
    case Protocol.ROOM_INPUT_RELIABLE: {
      let at = 1;
      while (at < frame.length) at += 1 + (INPUT_FIELD_BYTES[frame.readUInt8(at) - SET_FIELD] ?? Number.NaN);
      return at === frame.length;
    }
    case Protocol.ROOM_DATA_BYTES: {
      // A short string, the command's name, must follow in full, and then at least one byte.
      const nameBytes = (frame[1] ?? 0) - 0xa0;
      return nameBytes > 0 && nameBytes <= frame.length - 3;
    }
    default:
      return [Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.PING].some((code) => code === frame[0]);
  }
}

type SendOptions = Parameters<WebSocket["send"]>[1];
type OnSent = (error?: Error) => void;

/** Lets through only what our client sends, at its pace. Colyseus's decoders trust their input; some loop on junk. */
export class GuardedSocket extends WebSocket implements Link {
  private hasHeard = false;
  private allowance = BURST_FRAMES;
  private refilledAt = performance.now();

  poll(): boolean {
    const { hasHeard } = this;
    this.hasHeard = false;
    return hasHeard;
  }

  override emit(event: string | symbol, ...args: unknown[]): boolean {
    // `ws` reports a frame that is too long or breaks the protocol, and closes the socket by itself.
    if (event === "error") {
      refusals.inc({ reason: "badFrame" });
      return false;
    }
    if (event !== "message" && event !== "ping" && event !== "pong") return super.emit(event, ...args);
    const frame = args[0] as Buffer;
    this.hasHeard = true;
    traffic.received += frame.length;
    if (--this.allowance < 0 && !this.refill()) return this.refuse("flood", "Too many messages.");
    if (event === "message" && !isWellFormed(frame)) return this.refuse("badFrame", "Malformed message.");
    return super.emit(event, ...args);
  }

  override send(data: Uint8Array, options?: SendOptions | OnSent, onSent?: OnSent): void {
    traffic.sent += data.length;
    super.send(data, options as SendOptions, onSent);
    if (this.bufferedAmount <= MAX_UNSENT_BYTES || this.readyState !== WebSocket.OPEN) return;
    refusals.inc({ reason: "slowReader" });
    this.terminate();
  }

  /** The clock is read only when the allowance has run out. */
  private refill(): boolean {
    const now = performance.now();
    const earned = ((now - this.refilledAt) * FRAMES_A_SECOND) / 1000;
    this.allowance = Math.min(BURST_FRAMES, this.allowance + earned);
    this.refilledAt = now;
    return this.allowance >= 0;
  }

  private refuse(reason: string, sentence: string): false {
    if (this.readyState === WebSocket.OPEN) refusals.inc({ reason });
    this.close(POLICY_VIOLATION, sentence);
    return false;
  }
}
