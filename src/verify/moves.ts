// What can happen next in a situation.
import { DAY } from '../core/expressions/zones.js';
import { StepContext } from '../core/context.js';
import { isEnd, PLATFORM, type MessageRules } from '../core/index.js';
import { planOf, rolesOf } from '../core/model/plan.js';
import { HOLD_LASTS } from '../payments/sandbox/books.js';
import { addressOf } from '../simulator/address.js';
import type { Member } from '../simulator/family.js';
import { clockBounds } from './bounds.js';
import { dataToSend } from './messages.js';
import type { Move, Situation } from './play.js';
import type { Subject } from './subject.js';
import { distinct } from './values.js';

/** How long before a timer the last messages are tried. */
export const JUST_BEFORE = 1000;
/** How long a deal with no timer is left alone. */
export const LONG_TIME = 400 * DAY;

/** `way` is the same each time that a loop comes round to this move. */
export interface Option {
  move: Move;
  way: string;
  /** Which of a message's senders and values it has. */
  variant?: number;
}

export const nowOf = ({ members }: Situation): number => Math.max(...members.map(({ deal }) => deal.testClock ?? 0));

/** How long each open hold has until it lapses. Without `id`, those of every deal. */
export function holdsLeft(situation: Situation, id?: string): number[] {
  const facts = Object.entries(situation.facts).filter(([dealId]) => dealId === (id ?? dealId));
  const made = facts.flatMap(([, { holds }]) => Object.values(holds));
  return made.map((since) => Math.max(0, since + HOLD_LASTS - nowOf(situation)));
}

const openIn = ({ members }: Situation): Member[] => members.filter(({ deal }) => !isEnd(deal.status));

const nameOf = ({ deal }: Member): string => `${deal.partOf?.name ?? deal.identity.processId} ${deal.target}`;

/** Who is to send a message, of those who may. */
export type Senders = (rules: MessageRules) => string[];

export function messageOptions(subject: Subject, situation: Situation, senders: Senders = rolesOf): Option[] {
  const identities = situation.members.map(({ deal }) => deal.identity);
  return openIn(situation).flatMap((member) => {
    const { snapshot, deal } = member;
    const dealId = deal.identity.id;
    if (deal.status !== 'waiting' || !addressOf(identities, dealId)) return [];
    const sender = { process: subject.processOf(member), member, examples: subject.examples.values };
    const { handlers } = new StepContext(snapshot, deal, 0).wait;
    return [...handlers].flatMap(([name, ways]) => {
      const moves = ways.flatMap(({ required }) =>
        senders(required).flatMap((from) =>
          dataToSend({ ...sender, trusted: from === PLATFORM }, required).map((data): Move => ({
            type: 'send',
            dealId,
            name,
            from,
            data,
          })),
        ),
      );
      return (ways.length > 1 ? distinct(moves) : moves).map((move, variant) => ({
        move,
        way: `${nameOf(member)} ${name}`,
        variant,
      }));
    });
  });
}

/**
 * The times to move on to for one deal, each with a name. A timer that comes round again, as a daily reminder or
 * poll does, may do so too often to follow. So the deadlines behind it are also gone to in one move.
 */
function timesFor(subject: Subject, situation: Situation, member: Member): [time: number, name: string][] {
  const now = nowOf(situation);
  const { timers, action, identity, target } = member.deal;
  const { lists } = planOf(member.snapshot.definition);
  const { reads } = subject.processOf(member);
  const all = timers.flatMap(({ via, due, goToState }) => {
    const { every, since, at, if: test } = lists.get(via)?.route ?? {};
    const leaves = goToState !== undefined && test === undefined;
    const repeats = (!leaves && every !== undefined) || (goToState !== undefined && reads.leadsTo(goToState, target));
    // Any other timer starts afresh when its state is entered again.
    const lasts = via.startsWith('/') || (since ?? at) !== undefined;
    return due !== null && due > now ? [{ via, due, repeats, lasts, leaves }] : [];
  });
  const leavesAt = Math.min(...all.filter(({ leaves }) => leaves).map(({ due }) => due));
  const set = all.filter(({ due, lasts }) => lasts || due <= leavesAt);
  const horizon = Math.min(...set.filter(({ repeats }) => !repeats).map(({ due }) => due));
  const times = set.flatMap(({ due, via }): [number, string][] => [
    [due, via],
    [due - JUST_BEFORE, `before ${via}`],
  ]);
  for (const bound of clockBounds(subject.processOf(member), member))
    times.push([bound, 'now'], [bound + JUST_BEFORE, 'past now']);
  if (horizon === Infinity) {
    for (const left of holdsLeft(situation, identity.id)) times.push([now + left, 'hold']);
    if (set.length === 0 && !action) times.push([now + LONG_TIME, 'long']);
  }
  if (action?.pendingUntil !== undefined && action.pendingUntil - now < 10 * LONG_TIME)
    times.push([action.pendingUntil, 'pending']);
  return times.filter(([time]) => time > now && time <= horizon);
}

export function waitOptions(subject: Subject, situation: Situation): Option[] {
  const now = nowOf(situation);
  const byTime = new Map<number, string>();
  for (const member of openIn(situation)) {
    for (const [time, name] of timesFor(subject, situation, member))
      if (!byTime.has(time)) byTime.set(time, `${nameOf(member)} ${name}`);
  }
  return [...byTime].map(([time, way]) => ({ move: { type: 'wait', millis: time - now }, way }));
}

export const optionsIn = (subject: Subject, situation: Situation): Option[] => [
  ...messageOptions(subject, situation),
  ...waitOptions(subject, situation),
];
