import { upgradeView, type DealView, type Entry } from '../core/index.js';
import type { Db } from './database.js';

export interface RecordedDeal {
  snapshotId: string;
  /** False once its workflow has written the final record. */
  open: boolean;
  /** Whether it was started through the service. */
  requested: boolean;
  /** Null in the moment before a directly started deal's first write. */
  view: DealView | null;
}

export async function getDeal(db: Db, id: string): Promise<RecordedDeal | undefined> {
  const { rows } = await db.query<RecordedDeal & Pick<DealView, 'data'>>(
    `select snapshot_id as "snapshotId", open, request_hash is not null as requested, view, data
     from deals where id = $1`,
    [id],
  );
  if (!rows[0]) return undefined;
  const { data, view, ...row } = rows[0];
  return { ...row, view: view && upgradeView({ ...view, data }) };
}

/** The places in the list of those deals that the record has followed past their entry. */
export async function dealsPast(db: Db, deals: { id: string; seq: number }[]): Promise<number[]> {
  const { rows } = await db.query<{ index: number }>(
    `select (n - 1)::integer as index from unnest($1::text[], $2::integer[]) with ordinality as watched (id, seq, n)
     where (select seq from deals where deals.id = watched.id) > watched.seq`,
    [deals.map(({ id }) => id), deals.map(({ seq }) => seq)],
  );
  return rows.map(({ index }) => index);
}

/** The entries after `after`, in order. */
export async function getEntries(db: Db, id: string, after: number, limit: number): Promise<Entry[]> {
  // `seq` has no gaps, so a range is a page.
  const { rows } = await db.query<{ body: Entry }>(
    'select body from entries where deal_id = $1 and seq > $2::bigint and seq <= $3::bigint order by seq',
    [id, after, after + limit],
  );
  return rows.map((row) => row.body);
}

/** Those after `after` that were written before their workflow task was known to be committed, in order. */
export async function tentativeEntries(db: Db, id: string, after: number): Promise<Entry[]> {
  const { rows } = await db.query<{ body: Entry }>(
    `select body from entries where deal_id = $1
       and seq > (select greatest(committed_seq, $2) from deals where id = $1) order by seq`,
    [id, after],
  );
  return rows.map((row) => row.body);
}

/** The entries in which some text value begins with `text`, in order. */
export async function entriesHolding(db: Db, id: string, text: string): Promise<Entry[]> {
  // By text, since PostgreSQL's JSON operators reject a document that holds \u0000 anywhere.
  const { rows } = await db.query<{ body: Entry }>(
    'select body from entries where deal_id = $1 and strpos(body::text, $2) > 0 order by seq',
    [id, JSON.stringify(text).slice(0, -1)],
  );
  return rows.map((row) => row.body);
}

/** Each set of parties that the deal has had since entry `after`. */
export async function partiesSince(db: Db, id: string, after: number): Promise<DealView['parties'][]> {
  const { rows } = await db.query<{ body: Entry }>(
    `select body from entries where deal_id = $1 and seq > $2 and strpos(body::text, '"parties"') > 0`,
    [id, after],
  );
  return rows.map(({ body }) => body.changes?.parties).filter((parties) => parties !== undefined);
}

/** The recorded views of these deals, without their data. */
export async function getViews(db: Db, ids: string[]): Promise<Map<string, Omit<DealView, 'data'>>> {
  const { rows } = await db.query<{ id: string; view: DealView }>(
    'select id, view from deals where id = any($1) and view is not null',
    [ids],
  );
  return new Map(rows.map(({ id, view }) => [id, upgradeView(view)]));
}
