import { searchFields, type Snapshot } from '../core/index.js';
import type { Db } from './database.js';

export async function putSnapshot(db: Db, snapshot: Snapshot): Promise<void> {
  await db.query('insert into snapshots (id, body, search_fields) values ($1, $2, $3) on conflict do nothing', [
    snapshot.id,
    JSON.stringify(snapshot),
    searchFields(snapshot.definition),
  ]);
}

export async function getSnapshot(db: Db, id: string): Promise<Snapshot | undefined> {
  return (await db.query<{ body: Snapshot }>('select body from snapshots where id = $1', [id])).rows[0]?.body;
}

export async function hasSnapshot(db: Db, id: string): Promise<boolean> {
  return (await db.query('select from snapshots where id = $1', [id])).rowCount === 1;
}
