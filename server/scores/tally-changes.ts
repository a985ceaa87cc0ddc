import { LARGEST_BATCH, type Schema, type ScoreRow, type Sql } from "./database.ts";

/** Gathered for a whole transaction, since PostgreSQL slows down with each update of the same row in one. */
export class TallyChanges {
  private readonly changes = new Map<string, Schema["tallies"]>();

  add({ board, score }: Pick<ScoreRow, "board" | "score">, change: number): this {
    const name = `${board} ${score}`;
    this.changes.set(name, { board, score, results: (this.changes.get(name)?.results ?? 0) + change });
    return this;
  }

  async apply(sql: Sql): Promise<void> {
    const changes = [...this.changes.values()];
    while (changes.length > 0) {
      await sql
        .insertInto("tallies")
        .values(changes.splice(-LARGEST_BATCH))
        .onConflict((conflict) =>
          conflict
            .columns(["board", "score"])
            .doUpdateSet((eb) => ({ results: eb("tallies.results", "+", eb.ref("excluded.results")) })),
        )
        .execute();
    }
  }
}
