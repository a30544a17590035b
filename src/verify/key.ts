// Two situations with the same key have the same futures, near enough, and only the first is played on from.
import { DAY, MINUTE } from '../core/expressions/zones.js';
import { isEnd, isObject, own, type Json, type JsonObject } from '../core/index.js';
import { planOf } from '../core/model/plan.js';
import { periodsOver } from '../core/states/periods.js';
import type { Member } from '../simulator/family.js';
import { clockBounds } from './bounds.js';
import { holdsLeft, JUST_BEFORE, LONG_TIME, nowOf } from './moves.js';
import { NO_FACTS } from './facts.js';
import type { Progress } from './inferred/progress.js';
import type { Situation } from './play.js';
import { EARLIEST_TIME, type ProcessInfo } from './process.js';
import { ANY, type Reads } from './reads.js';
import type { Subject } from './subject.js';

const HOUR = 60 * MINUTE;

/** A time from now, rounded up more coarsely the further off it is. What is due and what is not yet stay apart. */
function coarse(gap: number): string {
  if (gap <= -LONG_TIME / 2) return 'long ago';
  const size = Math.abs(gap);
  if (size <= HOUR) return `${Math.ceil(gap / (15 * MINUTE))}q`;
  return size <= DAY ? `${Math.ceil(gap / (6 * HOUR))}h` : `${Math.ceil(gap / DAY)}d`;
}

function relative(value: Json | undefined, now: number): string {
  if (typeof value === 'number') return value > EARLIEST_TIME ? coarse(value - now) : String(value);
  if (Array.isArray(value)) return `[${value.map((item) => relative(item, now)).join()}]`;
  if (!isObject(value)) return JSON.stringify(value) ?? '';
  return `{${Object.entries(value)
    .map(([key, item]) => `${key}:${relative(item, now)}`)
    .join()}}`;
}

/** As much of a variable as is read. */
function readOf(reads: Reads, variable: string, record: object | undefined, now: number): string[] {
  const keys = reads.get(variable);
  if (!keys) return [];
  if (keys.get(ANY) === 'value') return [relative(record as JsonObject, now)];
  return [...keys].map(([key, importance]) => {
    const value = own(record as JsonObject, key);
    return importance === 'value' ? relative(value, now) : String(value !== undefined);
  });
}

/** Keys and counters number what has happened, so they differ from path to path and decide nothing. */
const NUMBERING = new Set(['key', 'n', 'of', 'coveredBy', 'at', 'reference']);
const unnumbered = (value: unknown): string =>
  JSON.stringify(value, (key, item: unknown) => (NUMBERING.has(key) ? 0 : item));

/** Mostly only the balance counts, and not how it came about. The rest is what the findings ask about. */
function moneyOf({ drawsOnPast }: ProcessInfo, { deal }: Member, price = 0): string {
  const { money, ledger, lines } = deal;
  if (drawsOnPast || lines.length > 0) return unnumbered([money, ledger, lines]);
  const { balance, captured, refunded, currency } = money;
  return [
    balance,
    currency,
    captured > 0,
    captured > refunded,
    captured >= price,
    ...ledger.holds.map(({ name, amount }) => `${name} ${amount}`),
  ].join();
}

/** How many periods are over, for each `every` route that has only so many. */
function countedPeriods({ snapshot, deal }: Member): number[] {
  const { lists } = planOf(snapshot.definition);
  return Object.entries(deal.schedules).flatMap(([via, schedule]) =>
    lists.get(via)?.route?.times === undefined ? [] : periodsOver(schedule),
  );
}

/** As much of a sale's progress as a rule can still ask about. */
function progressOf({ intent, delivers }: ProcessInfo, { deal }: Member, progress: Progress): string {
  const { settled, declined, paidFor, paidDeliveries, served, shipped, lent } = progress;
  return [
    settled,
    declined,
    (delivers || intent.commits) && paidFor,
    paidDeliveries,
    served,
    lent,
    deal.money.refunded > 0,
    deal.money.paidOut > 0,
    deal.reserved.length > 0 && shipped,
  ].join();
}

/** What tells a deal's situation from others, one thing at a time. */
export function traitsOf(subject: Subject, situation: Situation, member: Member): string[] {
  const { deal } = member;
  const name = `${deal.partOf?.name ?? ''} ${deal.identity.processId} ${deal.target} ${deal.status}`;
  if (isEnd(deal.status)) return [name];
  const now = nowOf(situation);
  const process = subject.processOf(member);
  const { reads } = process.reads.from(deal.target);
  const { owed, sampled, entitled, choices, progress, listPrice } = situation.facts[deal.identity.id] ?? NO_FACTS;
  return [
    name,
    deal.phase,
    deal.list && `${deal.list.id} ${deal.list.index}`,
    deal.timers.map(
      ({ via, due }) => `${via} ${due === null ? '' : coarse(due - now)}${due === now + JUST_BEFORE ? '!' : ''}`,
    ),
    deal.spent,
    countedPeriods(member),
    relative(deal.setOuts, now),
    clockBounds(process, member).map((time) => coarse(time - now)),
    holdsLeft(situation, deal.identity.id).map(coarse),
    ...readOf(reads, 'data', deal.data, now),
    ...readOf(reads, 'event', deal.message?.data, now),
    ...readOf(reads, 'message', deal.message ?? undefined, now),
    ...readOf(reads, 'visits', deal.visits, now),
    ...readOf(reads, 'entered', deal.entered, now),
    ...readOf(reads, 'deal', deal.identity, now),
    ...readOf(reads, 'money', deal.money, now),
    moneyOf(process, member, listPrice),
    deal.parts.map((part) => `${part.status} ${part.state}`),
    deal.held.map((held) => held.name),
    [deal.reserved.length > 0, deal.delivered, owed, sampled, entitled, listPrice],
    progressOf(process, member, progress),
    Object.entries(choices).map(
      ([key, { role, influence, insteadOf }]) => `${key} ${role} ${influence} ${insteadOf !== undefined}`,
    ),
  ].map(String);
}

export const keyOf = (traits: string[]): string => traits.join('|');
