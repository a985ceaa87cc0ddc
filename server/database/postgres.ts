import { Kysely, PostgresDialect, type PostgresPoolClient, sql as raw } from "kysely";
import pg from "pg";
import type { ScoreSettings } from "../common/config.ts";
import { causeOf, codeOf } from "../common/errors.ts";
import type { Database, Schema } from "./database.ts";
import { AdvisoryLock } from "./process-lock.ts";

const SSL_MODES = { verify: "verify-full", "self-signed": "no-verify", off: "disable" };
/** Any number that other programs in the same database are unlikely to lock. */
const WRITE_LOCK = 0x534e_4950;
const LOCK_NOT_AVAILABLE = "55P03";

function poolFor(url: URL): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url.href,
    types,
    // The smallest hosted plans allow 20, and two processes overlap in a deploy.
    max: 4,
    // A database that vanishes says nothing, so every wait has an end and no connection is kept for long.
    connectionTimeoutMillis: 5000,
    query_timeout: 15_000,
    maxLifetimeSeconds: 60,
  });
  // A lost connection also fails the query that needs it, and is dealt with there. Unheard, it would end the process.
  const ignore = () => {};
  return pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
}

/**
 * A query that got no answer may still run, and leave its connection inside a transaction that is never committed.
 * So that connection takes no more queries, and does not go back to the pool.
 */
function discardedOnSilence(client: pg.PoolClient): PostgresPoolClient {
  let silence: unknown;
  async function query(text: string, parameters: unknown[]) {
    if (silence) throw silence;
    return client.query(text, parameters).catch((error) => {
      if (!(error instanceof pg.DatabaseError)) silence = error;
      throw error;
    });
  }
  return {
    // Its other form takes a cursor, which is never used.
    query: query as unknown as PostgresPoolClient["query"],
    release: (isBroken?: boolean) => client.release(isBroken || silence !== undefined),
  };
}

function advice(error: unknown): string {
  const cause = causeOf(error);
  if (/certificate/i.test(cause)) return "If its certificate is self-signed, set DATABASE_TLS=self-signed.";
  if (/does not support SSL/.test(cause)) return "Set DATABASE_TLS=off if the network to it is private.";
  if (/no encryption|SSL.* (off|required)/.test(cause)) return "Set DATABASE_TLS to verify or self-signed.";
  if (/password|permission denied/.test(cause)) return "Check the user and password in DATABASE_URL.";
  return "Check DATABASE_URL, and that the database is running.";
}

export function postgresAt(address: string, tls: ScoreSettings["DATABASE_TLS"]): Database {
  const url = new URL(address);
  // In the URL, because pg lets that override its other options.
  if (tls) {
    url.searchParams.set("sslmode", SSL_MODES[tls]);
    url.searchParams.delete("uselibpqcompat");
  }
  const pool = poolFor(url);
  const connect = async () => discardedOnSilence(await pool.connect());
  const sql = new Kysely<Schema>({ dialect: new PostgresDialect({ pool: { connect, end: () => pool.end() } }) });
  return {
    engine: "postgres",
    place: `postgres://${url.host}${url.pathname}`,
    sql,
    write: (work) =>
      sql.transaction().execute(async (transaction) => {
        // The second limit frees the lock of a process that vanished while it was writing.
        await raw`select set_config('lock_timeout', '2s', true),
          set_config('idle_in_transaction_session_timeout', '30s', true)`.execute(transaction);
        await raw`select pg_advisory_xact_lock(${WRITE_LOCK})`.execute(transaction);
        return work(transaction);
      }),
    read: (work) => sql.transaction().setIsolationLevel("repeatable read").setAccessMode("read only").execute(work),
    lockProcess: () => AdvisoryLock.take(pool.options, sql),
    isBusy: (error) => codeOf(error) === LOCK_NOT_AVAILABLE,
    advice,
  };
}
