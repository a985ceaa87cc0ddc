import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { pipeline } from "node:stream";

const forwarded = ({ headers, socket }: IncomingMessage) => ({
  ...headers,
  "x-forwarded-for": [headers["x-forwarded-for"], socket.remoteAddress].filter(Boolean).join(", "),
});

/** An HTTP proxy like a platform's, in front of a port on loopback, or of whichever is picked each time. */
export async function startRouter(target: number | (() => number)): Promise<{ url: string; close(): void }> {
  const host = "127.0.0.1";
  const pick = typeof target === "number" ? () => target : target;
  const ignore = () => {};
  const router = createServer((incoming, outgoing) => {
    const options = { host, port: pick(), method: incoming.method, path: incoming.url, headers: forwarded(incoming) };
    const upstream = request({ ...options, agent: false }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
    );
    incoming.pipe(upstream).on("error", () => outgoing.destroy());
  }).on("upgrade", (incoming, client) => {
    const upstream = connect(pick(), host);
    const lines = Object.entries(forwarded(incoming)).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${incoming.url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(client, upstream, client, ignore);
  });
  // Closing an idle connection would race with the next request of a client that is short of processor time.
  router.keepAliveTimeout = 0;
  await once(router.listen(0, host), "listening");
  return {
    url: `http://${host}:${(router.address() as AddressInfo).port}`,
    close: () => router.close().closeAllConnections(),
  };
}
