// A path in the process's own words, a line to a step.
import { DAY } from '../core/expressions/zones.js';
import { formatMoney, isPayment, own, type Entry, type Json, type JsonObject } from '../core/index.js';
import type { Member } from '../simulator/family.js';
import { JUST_BEFORE } from './moves.js';
import type { Move, Played } from './play.js';
import { EARLIEST_TIME } from './process.js';

const MOST_EVENTS = 8;
const LONGEST_VALUE = 60;
const UNITS = [
  ['day', DAY],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

function spanInWords(millis: number): string {
  const short = 60_000 - (millis % 60_000);
  const justUnder = millis > 60_000 && short <= 10 * JUST_BEFORE;
  let rest = justUnder ? millis + short : millis;
  const parts = UNITS.flatMap(([unit, size]) => {
    const count = Math.floor(rest / size);
    rest -= count * size;
    return count > 0 ? `${count} ${unit}${count === 1 ? '' : 's'}` : [];
  });
  const isOne = parts.length === 1 && parts[0]?.startsWith('1 ');
  return `${justUnder ? 'just under ' : ''}${parts.join(' and ') || 'moments'} ${isOne ? 'passes' : 'pass'}`;
}

/** A time as people write it, which every field of that type takes. */
export const readable = (value: Json): Json =>
  typeof value === 'number' && value > EARLIEST_TIME ? new Date(value).toISOString().replace('.000', '') : value;

function dataInWords(data: JsonObject | undefined): string {
  const fields = Object.entries(data ?? {}).map(([key, value]) => {
    const text = JSON.stringify(readable(value));
    return `${key}: ${text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text}`;
  });
  return fields.length > 0 ? ` (${fields.join(', ')})` : '';
}

const whose = ({ deal }: Member): string | undefined =>
  deal.partOf?.name ?? (deal.parent ? deal.identity.processId : undefined);

function eventInWords(entry: Entry): string | undefined {
  if (entry.type === 'entered') return entry.state;
  if (entry.type === 'incident') return 'incident';
  if (entry.type === 'action-failed') {
    if (entry.error.code !== 'scripted') return `${entry.action} fails`;
    const cause = isPayment({ use: entry.action })
      ? 'is declined'
      : own({ reserveStock: 'finds too little' }, entry.action);
    return `${entry.action} ${cause ?? 'fails'}`;
  }
  if (
    entry.type !== 'action-succeeded' ||
    entry.action === 'set' ||
    entry.action === 'notify' ||
    entry.purpose === 'follow-up'
  )
    return undefined;
  const { action, money, output } = entry;
  if (money) return `${action} ${formatMoney(money.amount, money.currency || null)}`;
  return entry.output && !action.startsWith('deliver') && action !== 'revokeItem'
    ? `${action}${dataInWords(output)}`
    : action;
}

function causeInWords(move: Move, { after }: Played): string {
  if (move.type === 'start') return `the deal starts${dataInWords(move.start.data)}`;
  if (move.type === 'wait') return spanInWords(move.millis);
  const target = after?.members.find(({ deal }) => deal.identity.id === move.dealId);
  const to = target && whose(target);
  return `the ${move.from} sends ${move.name}${to === undefined ? '' : ` to ${to}`}${dataInWords(move.data)}`;
}

export function stepInWords(move: Move, played: Played): string {
  const refusals = played.script.filter(([, outcome]) => outcome === false).map(([guard]) => `${guard} says no`);
  const events = played.timeline.flatMap(([member, entry]) => {
    const [words, name] = [eventInWords(entry), whose(member)];
    return words === undefined ? [] : name === undefined ? words : `${name}: ${words}`;
  });
  const told = events.length > MOST_EVENTS ? [...events.slice(0, 3), '…', ...events.slice(4 - MOST_EVENTS)] : events;
  return [causeInWords(move, played), ...new Set(refusals), ...told].join(' → ');
}
