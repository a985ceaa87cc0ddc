import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ScoreSettings } from "../../../server/common/config.ts";
import type { Sql } from "../../../server/database/database.ts";
import { openReadOnly } from "../../../server/database/open.ts";
import { type BuiltServer, startBuiltServer } from "../../support/built-server.ts";
import { temporaryFolder } from "../../support/environment.ts";
import { bundleOfRelease } from "../../support/other-release.ts";
import { reservePort } from "../../support/ports.ts";
import { RELEASE } from "../../support/server.ts";
import { bundled } from "../measured-server.ts";
import { entryOf } from "./ledger.ts";
import type { HandOver, soakOrders } from "./probe.ts";

type Orders = typeof soakOrders;
export type Outage = "kills" | "upgrades" | "restarts";

const PINO_WARN = 40;
/** The other build's rules. Clients in the soak keep this build's code, so these are rules that only a server runs. */
const OTHER_RULES = { firstHives: 7, bonusPerHive: 900 };

/** The production bundle with the soak's probe inside, on one port and one database through all of its processes. */
export class SoakedServer {
  /** Called with all that the probe has noted. */
  onHandOver = (_news: HandOver): void => {};
  private readonly settings: ScoreSettings;
  private readonly port: number;
  private readonly lastHandOver = join(temporaryFolder(), "last.json");
  private readonly builds = [
    { release: RELEASE, bundle: "dist/server.js" },
    { release: "other", bundle: bundleOfRelease("other", OTHER_RULES) },
  ];
  private readonly probe = bundled("soak/probe");
  private readonly processes: BuiltServer[] = [];
  private lastTurn: Promise<unknown> = Promise.resolve();

  static async start(DATABASE_URL: string | undefined): Promise<SoakedServer> {
    const server = new SoakedServer({ DATA_DIR: temporaryFolder(), DATABASE_URL }, await reservePort());
    await server.launch();
    return server;
  }

  private constructor(settings: ScoreSettings, port: number) {
    this.settings = settings;
    this.port = port;
  }

  get url(): string {
    return this.process.url;
  }

  get release(): string {
    return this.builds[0]!.release;
  }

  order<Name extends keyof Orders>(name: Name): Promise<Awaited<ReturnType<Orders[Name]>>> {
    return this.inTurn(async () => {
      const { child } = this.process;
      child.send({ name });
      const [answer] = await once(child, "message");
      if (name === "handOver") this.onHandOver(answer);
      return answer;
    });
  }

  /** Ends the process and starts another. `whileDown` is given what the first noted last, and the IDs it left stored. */
  replace(outage: Outage, whileDown: (last: HandOver, storedIds: string[]) => void): Promise<void> {
    return this.inTurn(async () => {
      const { child } = this.process;
      child.off("exit", this.reportDeath);
      if (outage === "kills") child.send({ name: "kill" });
      else child.kill();
      await once(child, "close");
      const last: HandOver = JSON.parse(readFileSync(this.lastHandOver, "utf8"));
      this.onHandOver(last);
      const games = await this.read((sql) => sql.selectFrom("games").select("id").execute());
      whileDown(
        last,
        games.map(({ id }) => id),
      );
      if (outage === "upgrades") this.builds.reverse();
      await this.launch();
    });
  }

  /** Warnings and errors in the logs, and whatever was printed past the logger. */
  complaints(): string[] {
    const lines = this.processes.flatMap(({ output }) => output().trim().split("\n"));
    return lines.filter((line) => !(Number(/^\{"level":(\d+),/.exec(line)?.[1]) < PINO_WARN));
  }

  /** Each stored score, and each total that does not count the scores as they are. */
  async stored() {
    const rows = await this.read((sql) => sql.selectFrom("scores").selectAll().execute());
    const totals = await this.read((sql) => sql.selectFrom("tallies").selectAll().execute());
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

  private get process(): BuiltServer {
    return this.processes.at(-1)!;
  }

  private async launch(): Promise<void> {
    const env = {
      DATA_DIR: this.settings.DATA_DIR,
      DATABASE_URL: this.settings.DATABASE_URL ?? "",
      PORT: String(this.port),
      JOIN_WINDOW_SECONDS: "8",
      LOG_LEVEL: "info",
      SOAK_LAST_HAND_OVER: this.lastHandOver,
    };
    this.processes.push(await startBuiltServer(env, ["--expose-gc", "--import", this.probe, this.builds[0]!.bundle]));
    this.process.child.once("exit", this.reportDeath);
  }

  /** Read-only, so that what a killed process left is the next one's to recover. */
  private async read<Rows>(query: (sql: Sql) => Promise<Rows>): Promise<Rows> {
    const { sql } = await openReadOnly(this.settings);
    return query(sql).finally(() => sql.destroy());
  }

  /** One at a time, since an answer does not say which order it is for. */
  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const turn = this.lastTurn.then(work);
    this.lastTurn = turn;
    return turn;
  }

  private readonly reportDeath = (): never => {
    console.error(`The server died:\n${this.process.output()}`);
    process.exit(1);
  };
}
