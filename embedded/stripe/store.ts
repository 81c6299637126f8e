import { DatabaseSync, type SQLOutputValue } from "node:sqlite";
import type { Stored } from "./records.ts";
import { noSuch } from "./refusal.ts";

const SCHEMA = `
  pragma journal_mode = wal;
  pragma synchronous = full;
  create table if not exists records (
    kind text not null, id text not null, created integer not null, owner text, due integer,
    body text not null, unique (kind, id)
  );
  create index if not exists by_owner on records (kind, owner, created);
  create index if not exists by_due on records (kind, due) where due is not null;
`;

const NEWEST_FIRST = "order by created desc, rowid desc";

/** What a kind of record can be looked up by, besides its id. */
interface Indexes<Item> {
  owner?: (item: Item) => string | undefined;
  /** When the clock must next do something about it, if ever. */
  due?: (item: Item) => number | undefined;
}

/** The records of one kind. Each read gives a copy, so a change counts only once it is saved. */
export class Collection<Item extends Stored> {
  readonly #database: DatabaseSync;
  readonly #kind: string;
  readonly #indexes: Indexes<Item>;

  constructor(database: DatabaseSync, kind: string, indexes: Indexes<Item> = {}) {
    this.#database = database;
    this.#kind = kind;
    this.#indexes = indexes;
  }

  find(id: string): Item | undefined {
    return this.#select("and id = ?", id)[0];
  }

  /** `param` names the parameter that gave the id, unless the path did. */
  get(id: string, param?: string): Item {
    const item = this.find(id);
    if (!item) throw noSuch(this.#kind, id, param);
    return item;
  }

  /** Newest first. */
  list(owner?: string): Item[] {
    return owner === undefined
      ? this.#select(NEWEST_FIRST)
      : this.#select(`and owner = ? ${NEWEST_FIRST}`, owner);
  }

  /** Longest overdue first. */
  dueBy(time: number): Item[] {
    return this.#select("and due <= ? order by due, rowid", time);
  }

  save(item: Item): Item {
    const { owner, due } = this.#indexes;
    const indexed = [item.created, owner?.(item) ?? null, due?.(item) ?? null];
    this.#database
      .prepare(
        `insert into records (kind, id, created, owner, due, body) values (?, ?, ?, ?, ?, ?)
         on conflict do update set (created, owner, due, body) =
           (excluded.created, excluded.owner, excluded.due, excluded.body)`,
      )
      .run(this.#kind, item.id, ...indexed, JSON.stringify(item));
    return item;
  }

  remove(id: string): void {
    this.#database.prepare("delete from records where kind = ? and id = ?").run(this.#kind, id);
  }

  #select(clauses: string, ...values: SQLOutputValue[]): Item[] {
    return this.#database
      .prepare(`select body from records where kind = ? ${clauses}`)
      .all(this.#kind, ...values)
      .map(({ body }) => JSON.parse(String(body)) as Item);
  }
}

export function openStore(path: string): DatabaseSync {
  const database = new DatabaseSync(path);
  database.exec(SCHEMA);
  return database;
}

/** All of `work` is kept, or none of it. Calls may nest, and the outermost syncs to disk. */
export function inTransaction<Result>(database: DatabaseSync, work: () => Result): Result {
  database.exec("savepoint work");
  try {
    return work();
  } catch (fault) {
    database.exec("rollback to work");
    throw fault;
  } finally {
    database.exec("release work");
  }
}
