import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

const HOST = "127.0.0.1";
/** Below the ports that the system hands out by itself. */
let next = 20_000;

/**
 * A port that stays this process's own, even while nothing listens on it. Test processes keep out of each other's
 * way by holding the UDP port of the same number until they exit.
 */
export async function reservePort(): Promise<number> {
  for (;;) {
    const port = next++;
    const claim = createSocket("udp4").unref();
    try {
      await once(claim.bind(port, HOST), "listening");
      const trial = createServer().listen(port, HOST);
      await once(trial, "listening");
      await once(trial.close(), "close");
      return port;
    } catch (error) {
      claim.close();
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    }
  }
}
