import type { IncomingMessage } from "node:http";
import helmet from "helmet";

export const PLAIN_HOST = /^[\w.:[\]-]+$/;

/** Older Safari does not count a socket as 'self'. */
const ownSockets = ({ headers: { host = "" } }: IncomingMessage): string =>
  PLAIN_HOST.test(host) ? `'self' ws://${host} wss://${host}` : "'self'";

/** Nothing here needs HTTPS, so the game also works on a LAN. */
export const securityHeaders = (embedders: readonly string[]) =>
  helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: "'none'",
        scriptSrc: "'self'",
        // xterm.js writes style elements and attributes.
        styleSrc: ["'self'", "'unsafe-inline'"],
        fontSrc: "'self'",
        imgSrc: "'self'",
        manifestSrc: "'self'",
        connectSrc: [ownSockets],
        baseUri: "'none'",
        formAction: "'none'",
        frameAncestors: embedders.length > 0 ? embedders : "'none'",
      },
    },
    // Browsers complain of these two over plain HTTP.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    // Other sites on the operator's domain are not ours to bind.
    strictTransportSecurity: { includeSubDomains: false },
    xFrameOptions: embedders.length === 0 && { action: "deny" },
  });
