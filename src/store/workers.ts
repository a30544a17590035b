// What workers have. During a deployment they differ, and what one lacks is left to another.
import type { Snapshot } from '../core/index.js';
import type { Db } from './database.js';

/** For each kind of webhook, the endpoints that receive it. `all` has every endpoint. */
export type Receivers = Record<'all' | 'fulfilment' | 'notifications' | 'timeline', string[]>;

/** A configuration's own actions and guards. */
export interface Registered {
  actions: Snapshot['actions'];
  guards: string[];
}

/**
 * A worker counts while it is alive. The one that started last counts also after that, since its configuration is most
 * likely the newest, and it may only be restarting.
 */
const COUNTS = "seen_at > now() - interval '1 minute' or started_at = (select max(started_at) from workers)";

/** The names of the endpoints for the kind in `$kind`. */
export const receiversSql = (kind: string): string =>
  `select distinct jsonb_array_elements_text(receivers->${kind}::text) as name from workers where ${COUNTS}`;

/** What any worker has. Of an action that several have, the newest worker's description counts. */
export async function registeredByWorkers(db: Db): Promise<Registered> {
  const { rows } = await db.query<{ registered: Registered }>(
    `select registered from workers where ${COUNTS} order by started_at`,
  );
  return {
    actions: Object.fromEntries(rows.flatMap(({ registered }) => Object.entries(registered.actions))),
    guards: rows.flatMap(({ registered }) => registered.guards),
  };
}

export async function knownEndpoints(db: Db, kind: keyof Receivers = 'all'): Promise<string[]> {
  return (await db.query<{ name: string }>(`${receiversSql('$1')} order by 1`, [kind])).rows.map(({ name }) => name);
}

export async function announceWorker(db: Db, id: string, receivers: Receivers, registered: Registered): Promise<void> {
  await db.query(
    `with forgotten as (
       delete from workers where seen_at < now() - interval '1 day' and id <> $1
     )
     insert into workers (id, receivers, registered) values ($1, $2, $3) on conflict (id) do update set seen_at = now()`,
    [id, JSON.stringify(receivers), JSON.stringify(registered)],
  );
}

export async function retireWorker(db: Db, id: string): Promise<void> {
  await db.query("update workers set seen_at = now() - interval '1 hour' where id = $1", [id]);
}
