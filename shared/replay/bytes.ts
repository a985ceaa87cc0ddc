// Whole numbers as LEB128: seven bits to a byte, lowest first.

import { DAMAGED, ReplayError } from "./format.ts";

/** Makes numbers near zero small, whatever their sign. */
export const zigzag = (value: number): number => ((value << 1) ^ (value >> 31)) >>> 0;
export const unzigzag = (value: number): number => (value >>> 1) ^ -(value & 1);

export class ByteWriter {
  private buffer = new Uint8Array(4096);
  private length = 0;

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  number(value: number): void {
    this.reserve(5);
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.buffer[this.length++] = rest | 0x80;
    this.buffer[this.length++] = rest;
  }

  /** With its length before it. */
  block(bytes: ArrayLike<number>): void {
    this.number(bytes.length);
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  private reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

/** It throws rather than read past the end. */
export class ByteReader {
  private readonly bytes: Uint8Array;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  number(): number {
    for (let value = 0, shift = 0; shift < 35 && this.at < this.bytes.length; shift += 7) {
      const byte = this.bytes[this.at++] as number;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
    throw new ReplayError(DAMAGED);
  }

  block(): Uint8Array {
    const length = this.number();
    if (this.at + length > this.bytes.length) throw new ReplayError(DAMAGED);
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}
