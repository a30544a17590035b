import { createHmac } from 'node:crypto';
import type { Deal, Snapshot } from '../core/index.js';
import type { Db } from './database.js';

/** A deal's row, as far as owning it is concerned. */
export interface Ownership {
  id: string;
  nonce: string;
  snapshotId: string;
  runId: string | null;
  open: boolean;
  seq: number;
  /** Whether it shows a `workflow` incident that `flag` put there. */
  flagged: boolean;
  /** False until a workflow of this release has written it. */
  hasWhole: boolean;
  /** False if the database went back to before the snapshot was stored. */
  hasSnapshot: boolean;
  state: string | null;
  status: string;
}

const OWNERSHIP = `id, nonce, snapshot_id as "snapshotId", run_id as "runId", open, seq, state, status,
  incident is not distinct from 'workflow' as flagged, whole is not null as "hasWhole",
  exists (select from snapshots where snapshots.id = snapshot_id) as "hasSnapshot"`;

async function one(db: Db, sql: string, values: unknown[]): Promise<Ownership | undefined> {
  return (await db.query<Ownership>(sql, values)).rows[0];
}

// Every claim also succeeds for the run that has the row already, since an activity can run twice.

export const getOwnership = (db: Db, id: string): Promise<Ownership | undefined> =>
  one(db, `select ${OWNERSHIP} from deals where id = $1`, [id]);

/**
 * The nonce of a deal that is started straight through Temporal. It follows from the ID, so that a start which comes
 * again after a restored backup has lost the deal's row gets the same idempotency keys.
 */
export const nonceFor = (secret: string, id: string): string =>
  createHmac('sha256', secret).update(id).digest('hex').slice(0, 24);

export function claimNew(
  db: Db,
  id: string,
  runId: string,
  nonce: string,
  snapshot: Snapshot,
  requestHash?: string,
): Promise<Ownership | undefined> {
  return one(
    db,
    `with made as (
       insert into deals (id, run_id, nonce, snapshot_id, process_id, version, request_hash)
       values ($1, $2, $3, $4, $5, $6, $7)
       on conflict (id) do nothing returning *
     )
     select ${OWNERSHIP} from made union all select ${OWNERSHIP} from deals where id = $1 and run_id = $2`,
    [id, runId, nonce, snapshot.id, snapshot.definition.processId, snapshot.version, requestHash],
  );
}

/** `proof` is the row's nonce, or for `continued` the run that has the row. */
export function claimRow(
  db: Db,
  id: string,
  runId: string,
  kind: 'reserved' | 'revived' | 'continued',
  proof: string,
): Promise<Ownership | undefined> {
  return one(db, `select ${OWNERSHIP} from claim_deal($1, $2, $3, $4)`, [id, runId, kind, proof]);
}

/**
 * Gives a run the row of a deal that it has and the record has lost track of, unless the row has changed hands since
 * `before` was read. A start that reserved the ID in the meantime loses it.
 */
export async function restoreRow(
  db: Db,
  deal: Deal,
  runId: string,
  before: Ownership | undefined,
  requestHash: string | null,
): Promise<boolean> {
  const { rowCount } = await db.query(
    `insert into deals (id, run_id, nonce, snapshot_id, process_id, request_hash, created_at)
     values ($1, $2, $3, $4, $5, $6, $7)
     on conflict (id) do update set run_id = $2, open = true, nonce = $3,
       request_hash = case when deals.nonce = $3 then deals.request_hash else $6 end,
       request = case when deals.nonce = $3 then deals.request end
     where deals.run_id is not distinct from $8`,
    [
      deal.identity.id,
      runId,
      deal.nonce,
      deal.snapshotId,
      deal.identity.processId,
      requestHash,
      new Date(deal.testClock === null ? deal.identity.startedAt : Date.now()),
      before?.runId ?? null,
    ],
  );
  return rowCount === 1;
}

/** Lets a start be made again whose workflow was lost before it had recorded anything, and so before it had acted. */
export async function releaseUnwritten(db: Db, { id, runId }: Ownership): Promise<void> {
  const unwritten = 'id = $1 and run_id = $2 and seq = 0';
  await db.query(`update deals set run_id = null where ${unwritten} and request is not null`, [id, runId]);
  await db.query(`delete from deals where ${unwritten} and view is null`, [id, runId]);
}

/** The last entry that the record has of a deal, and whether the deal was erased. */
export async function extentOf(db: Db, id: string): Promise<{ lastEntry: number; erased: boolean }> {
  const { rows } = await db.query<{ lastEntry: number; erased: boolean }>(
    `select (select coalesce(max(seq), 0) from entries where deal_id = $1) as "lastEntry",
       exists (select from deals where id = $1 and erased_at is not null) as erased`,
    [id],
  );
  return rows[0]!;
}

/** Those of these deals that a workflow is believed to be running. */
export async function runningAmong(db: Db, ids: string[]): Promise<string[]> {
  const { rows } = await db.query<{ id: string }>(
    'select id from deals where id = any($1) and open and run_id is not null',
    [ids],
  );
  return rows.map(({ id }) => id);
}

/** The newest few such deals. */
export async function newestRunning(db: Db, most: number): Promise<string[]> {
  const { rows } = await db.query<{ id: string }>(
    'select id from deals where open and run_id is not null order by number desc limit $1',
    [most],
  );
  return rows.map(({ id }) => id);
}

/** Those of these runs that the record has as their deal's last, and as closed. */
export async function closedAmong(db: Db, runs: { workflowId: string; runId: string }[]): Promise<Set<string>> {
  const { rows } = await db.query<{ run_id: string }>(
    'select run_id from deals join unnest($1::text[], $2::text[]) as given (id, run_id) using (id, run_id) where not open',
    [runs.map(({ workflowId }) => workflowId), runs.map(({ runId }) => runId)],
  );
  return new Set(rows.map((row) => row.run_id));
}

/** The next few such deals in order of arrival, looking at a bounded number of rows. `next` is 0 after the last. */
export async function runningAfter(db: Db, after: number, most: number): Promise<{ ids: string[]; next: number }> {
  const { rows } = await db.query<{ id: string; number: string; running: boolean }>(
    'select id, number, open and run_id is not null as running from deals where number > $1 order by number limit $2',
    [after, most * 50],
  );
  const running = rows.filter((row) => row.running).slice(0, most);
  const last = running.length === most ? running.at(-1) : rows.at(-1);
  return { ids: running.map(({ id }) => id), next: Number(last?.number ?? 0) };
}
