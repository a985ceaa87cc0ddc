import { Protocol } from "@colyseus/core";
import { WebSocket } from "ws";
import { INPUT_FIELD_BYTES } from "../../shared/protocol/input.ts";

/** The longest frame that a client has reason to send is a command with its argument. */
export const LONGEST_FRAME_BYTES = 32;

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
    case Protocol.ROOM_DATA: {
      // A short string, the command's name, must follow in full.
      const nameBytes = (frame[1] ?? 0) - 0xa0;
      return nameBytes > 0 && nameBytes <= frame.length - 2;
    }
    default:
      return [Protocol.JOIN_ROOM, Protocol.LEAVE_ROOM, Protocol.PING].some((code) => code === frame[0]);
  }
}

/** Lets through only the frames that our client sends. Colyseus's decoders trust their input, and some loop on junk. */
export class GuardedSocket extends WebSocket {
  override emit(event: string | symbol, ...args: unknown[]): boolean {
    if (event !== "message" || isWellFormed(args[0] as Buffer)) return super.emit(event, ...args);
    this.close(POLICY_VIOLATION, "Malformed message.");
    return false;
  }
}
