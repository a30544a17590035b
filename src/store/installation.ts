import type { Db } from './database.js';

/** What makes this database one, and not another. A restored backup is the same installation. */
export interface Installation {
  id: string;
  secret: string;
}

export async function getInstallation(db: Db): Promise<Installation> {
  return (await db.query<Installation>('select id, secret from installation')).rows[0]!;
}

/** Tells this database from its copies, and from itself before its server last started. */
export async function databaseLife(db: Db): Promise<string> {
  return (await db.query<{ life: string }>('select database_life() as life')).rows[0]!.life;
}

/** Makes this database the one that Temporal knows by this ID. */
export async function setInstallationId(db: Db, id: string): Promise<void> {
  await db.query('update installation set id = $1', [id]);
}

/** Fails on a database that is read-only or whose disk is full, which a read would not. */
export async function probeWriting(db: Db): Promise<void> {
  await db.query('update installation set probed_at = now()');
}
