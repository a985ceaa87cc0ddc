import type { Socket } from "node:net";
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

/** A quiet client is pinged at so many heartbeats in a row, and cut off at the next. */
const MAX_PINGS = 2;

const POLICY_VIOLATION = 1008;
/** The first byte of a whole binary message. */
const BINARY_FRAME = 0x82;
/** The longest payload whose length fits in a frame's second byte. */
const SHORT_PAYLOAD_BYTES = 125;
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
  declare private readonly _socket: Socket;
  private hasHeard = false;
  private quietBeats = 0;
  private allowance = BURST_FRAMES;
  private refilledAt = performance.now();

  poll(): boolean {
    const { hasHeard } = this;
    this.hasHeard = false;
    return hasHeard;
  }

  /** Finds a peer that has vanished. One that has been heard since the last call needs no ping. */
  heartbeat(): void {
    if (this.quietBeats > MAX_PINGS) this.terminate();
    else if (this.quietBeats++ > 0) this.ping();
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
    this.quietBeats = 0;
    traffic.received += frame.length;
    if (--this.allowance < 0 && !this.refill()) return this.refuse("flood", "Too many messages.");
    if (event === "message" && !isWellFormed(frame)) return this.refuse("badFrame", "Malformed message.");
    return super.emit(event, ...args);
  }

  override send(data: Uint8Array, options?: SendOptions | OnSent, onSent?: OnSent): void {
    traffic.sent += data.length;
    if (data.length <= SHORT_PAYLOAD_BYTES && this.readyState === WebSocket.OPEN) this.sendShort(data, onSent);
    else super.send(data, options as SendOptions, onSent);
    if (this.bufferedAmount <= MAX_UNSENT_BYTES || this.readyState !== WebSocket.OPEN) return;
    refusals.inc({ reason: "slowReader" });
    this.terminate();
  }

  /** Nearly every patch is short. `ws` would write its header and its payload apart, which takes much longer. */
  private sendShort(payload: Uint8Array, onSent?: OnSent): void {
    const frame = Buffer.allocUnsafe(2 + payload.length);
    frame[0] = BINARY_FRAME;
    frame[1] = payload.length;
    frame.set(payload, 2);
    this._socket.write(frame, onSent as () => void);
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
