import { once } from "node:events";
import { openDatabase } from "../../../server/database/open.ts";
import { type BuiltServer, startBuiltServer } from "../../support/built-server.ts";
import { temporaryFolder } from "../../support/environment.ts";
import { bundled } from "../measured-server.ts";
import { entryOf } from "./ledger.ts";
import type { soakOrders } from "./probe.ts";

type Orders = typeof soakOrders;

const PINO_WARN = 40;

/** The production bundle with the soak's probe inside. */
export class SoakedServer {
  private readonly folder = temporaryFolder();
  private process!: BuiltServer;
  private lastOrder: Promise<unknown> = Promise.resolve();

  static async start(): Promise<SoakedServer> {
    const server = new SoakedServer();
    const env = { DATA_DIR: server.folder, JOIN_WINDOW_SECONDS: "8", LOG_LEVEL: "info" };
    server.process = await startBuiltServer(env, ["--expose-gc", "--import", bundled("soak/probe"), "dist/server.js"]);
    server.process.child.once("exit", server.reportDeath);
    await server.order("watchRooms");
    return server;
  }

  get url(): string {
    return this.process.url;
  }

  /** One at a time, since an answer does not say which order it is for. */
  order<Name extends keyof Orders>(name: Name): Promise<Awaited<ReturnType<Orders[Name]>>> {
    const { child } = this.process;
    const answer = this.lastOrder.then(async () => {
      child.send({ name });
      return (await once(child, "message"))[0];
    });
    this.lastOrder = answer;
    return answer;
  }

  /** Warnings and errors in its log, and whatever was printed past the logger. */
  complaints(): string[] {
    const lines = this.process.output().trim().split("\n");
    return lines.filter((line) => !(Number(/^\{"level":(\d+),/.exec(line)?.[1]) < PINO_WARN));
  }

  /** Each stored score, and each total that does not count the scores as they are. */
  async stored() {
    const { sql } = await openDatabase({ DATA_DIR: this.folder });
    const rows = await sql.selectFrom("scores").selectAll().execute();
    const totals = await sql.selectFrom("tallies").selectAll().execute();
    await sql.destroy();
    const rowsAt = (board: string, score: number) => rows.filter((row) => row.board === board && row.score === score);
    const wrong = totals.filter(({ board, score, results }) => results !== rowsAt(board, score).length);
    const absent = rows.filter((row) => !totals.some(({ board, score }) => row.board === board && row.score === score));
    return {
      entries: rows.map((row) => entryOf(row.game, row.table_name, row.initials, row.score, row.level)),
      wrongTotals: [...wrong, ...absent].map(({ board, score }) => `${board} ${score}`),
    };
  }

  stop(): Promise<void> {
    this.process.child.off("exit", this.reportDeath);
    return this.process.stop();
  }

  private readonly reportDeath = (): never => {
    console.error(`The server died:\n${this.process.output()}`);
    process.exit(1);
  };
}
