import type { IncomingMessage } from "node:http";
import { isIP, isIPv6 } from "node:net";

/** One subscriber has a whole /64 of IPv6 addresses, so that counts as one. */
export function subscriberOf(address = ""): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)|%.*/gi, "");
  if (!isIPv6(plain)) return plain;
  const [head = [], tail = []] = plain.split("::").map((part) => part.split(":").filter(Boolean));
  const groups = [...head, ...new Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  const prefix = groups.slice(0, 4).map((group) => Number.parseInt(group, 16).toString(16));
  return `${prefix.join(":")}::/64`;
}

/** Only the named header counts, and only its last entry: a client can write those before it. Some proxies add a port. */
export function forwardedAddress(request: IncomingMessage, header: string | undefined): string | undefined {
  const last = (header && String(request.headers[header]).split(",").at(-1)?.trim()) ?? "";
  const address = last.replace(/^\[(.*)\](:\d+)?$/, "$1").replace(/^([\d.]+):\d+$/, "$1");
  return isIP(address) ? address : undefined;
}

/** Whose limits apply. */
export const clientAddress = (request: IncomingMessage, header: string | undefined): string =>
  subscriberOf(forwardedAddress(request, header) ?? request.socket.remoteAddress);
