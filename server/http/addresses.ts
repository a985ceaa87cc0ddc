import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";

/** Where others on the local network can reach a server that is bound to this address. */
export function lanOrigins({ address, port }: AddressInfo): string[] {
  const isEverywhere = address === "::" || address === "0.0.0.0";
  return Object.values(networkInterfaces())
    .flatMap((links) => links ?? [])
    .filter((link) => link.family === "IPv4" && !link.internal && (isEverywhere || link.address === address))
    .map((link) => `http://${link.address}:${port}`);
}
