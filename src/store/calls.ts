// The action that each deal is running: its attempts, and whether anything comes of them.
import type { ActionCall, Report } from '../core/index.js';
import type { Db } from './database.js';

/** How long an attempt counts as under way after its worker last said so. */
const LEASE = "interval '10 seconds'";

export interface AttemptRequest extends Pick<ActionCall, 'id' | 'key' | 'attemptsBefore' | 'policy'> {
  /** The call may have had an attempt. That counts as one if the record knows of none. */
  triedBefore?: boolean;
}

export type Permission =
  | { verdict: 'begun' | 'spent' | 'called-off'; attempt: number }
  /** An earlier attempt has the outcome, which Temporal never heard. */
  | { verdict: 'reported'; report: Report }
  | { verdict: 'under-way' }
  /** The record does not have the deal running this action. */
  | { verdict: 'not-running' };

/** Goes into the statement that writes the record, after that one's 14 values. */
export const BEGIN_ATTEMPT = `begin_attempt($1, $15, $16, $17, $18, ${LEASE})`;

const MOST_ATTEMPTS = 2 ** 30;

export function attemptValues({ key, id, attemptsBefore, policy, triedBefore }: AttemptRequest): unknown[] {
  const last = attemptsBefore + Math.min(policy.maxAttempts, MOST_ATTEMPTS);
  return [key, id, attemptsBefore + (triedBefore ? 1 : 0), last];
}

/** Whether the database was restarted or restored while the deal's action ran, and so may lack what that left in it. */
export async function isInDoubt(db: Db, dealId: string): Promise<boolean> {
  return (await db.query('select from calls where deal_id = $1 and is_in_doubt(calls)', [dealId])).rowCount === 1;
}

export async function endDoubt(db: Db, dealId: string): Promise<void> {
  await db.query('update calls set database_life = database_life() where deal_id = $1', [dealId]);
}

type Running = Pick<ActionCall, 'id' | 'key' | 'deal'>;
const THIS_CALL = 'deal_id = $1 and key = $2 and call_id = $3';

/** Says that the attempt is still under way, and answers whether it is still wanted. */
export async function renewAttempt(db: Db, { deal, key, id }: Running): Promise<'wanted' | 'called-off' | 'gone'> {
  const { rows } = await db.query<{ called_off: boolean }>(
    `update calls set alive_until = case when alive_until is not null then now() + ${LEASE} end
     where ${THIS_CALL} returning called_off`,
    [deal.id, key, id],
  );
  return rows[0] ? (rows[0].called_off ? 'called-off' : 'wanted') : 'gone';
}

/** Notes how an attempt ended, and says whether the action was called off meanwhile. A `last` report ends the call. */
export async function endAttempt(db: Db, { deal, key, id }: Running, report: Report, last: boolean): Promise<boolean> {
  const { rows } = await db.query<{ called_off: boolean }>(
    `update calls set alive_until = null, report = $4, last_error = $5 where ${THIS_CALL} returning called_off`,
    [
      deal.id,
      key,
      id,
      last ? JSON.stringify(report) : null,
      report.outcome === 'unknown' ? report.error.message.replaceAll('\0', '') : null,
    ],
  );
  return rows[0]?.called_off === true;
}

/**
 * Lets no further attempt begin, and gives the number that have. Undefined if that is of no use: an attempt is under
 * way or has the outcome, and so will report. With `onlyIfUntried`, an action that has had an attempt is left alone.
 */
export async function callOff(
  db: Db,
  dealId: string,
  key: string,
  onlyIfUntried: boolean,
): Promise<number | undefined> {
  const { rows } = await db.query<{ attempts: number; idle: boolean }>(
    `update calls set called_off = true where deal_id = $1 and key = $2 and (attempts = 0 or not $3)
     returning attempts, report is null and coalesce(alive_until <= now(), true) as idle`,
    [dealId, key, onlyIfUntried],
  );
  return rows[0]?.idle ? rows[0].attempts : undefined;
}

export interface CallProgress {
  dealId: string;
  action: string;
  attempts: number;
  /** Of the last attempt, if that had no answer. */
  lastError: string | null;
}

const STALLED = `since < now() - $1 * interval '1 ms' and report is null and (
  last_error is not null or call_id is null or alive_until < now() - $1 * interval '1 ms')`;

/** The actions that for `ms` have had no worker or no answer, and whose deals do not say so yet. */
export async function newlyStalled(db: Db, ms: number): Promise<CallProgress[]> {
  const { rows } = await db.query<CallProgress>(
    `select deal_id as "dealId", action, attempts, last_error as "lastError" from calls join deals on id = deal_id
     where ${STALLED} and (incident is null or incident = 'stalled' and (incident_code = 'retrying') <> (last_error is not null))`,
    [ms],
  );
  return rows;
}

export async function noLongerStalled(db: Db, ms: number): Promise<string[]> {
  const { rows } = await db.query<{ id: string }>(
    `select id from deals where incident = 'stalled' and not exists (select from calls where deal_id = id and ${STALLED})`,
    [ms],
  );
  return rows.map(({ id }) => id);
}

/** The attempts that have begun of the action with this key, if the deal is running it. */
export async function attemptsBegun(db: Db, dealId: string, key: string): Promise<number | undefined> {
  const { rows } = await db.query<{ attempts: number }>('select attempts from calls where deal_id = $1 and key = $2', [
    dealId,
    key,
  ]);
  return rows[0]?.attempts;
}
