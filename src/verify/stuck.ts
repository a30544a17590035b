// Whether a deal that holds money or stock can be got moving with no party's help.
import { DAY, MINUTE } from '../core/expressions/zones.js';
import { formatMoney, isEnd, PLATFORM, type Deal } from '../core/index.js';
import { rolesOf } from '../core/model/plan.js';
import type { FindingCode } from '../definition/finding-codes.js';
import type { Member } from '../simulator/family.js';
import { placeOfState, type Fault } from './fault.js';
import { isPlatformsOwn } from './inferred/intent.js';
import { awaitsParty } from './inferred/no-deadline.js';
import { keyOf, traitsOf } from './key.js';
import { messageOptions, nowOf, waitOptions, type Senders } from './moves.js';
import { play, playEachWay, type Move, type Played, type Situation } from './play.js';
import type { Subject } from './subject.js';

/** How often a loop is followed in search of a way out, if the process counts no further. */
const LEAST_REPEATS = 12;
const MOST_SITUATIONS = 3000;
const MOST_PERIODS = 2000;
const LONGEST_ALONE = 3650 * DAY;

/**
 * What may be stuck: the buyer's money, unpaid stock, a balance that is still to be paid out, or money that the
 * platform could only give back.
 */
export const CODES = {
  money: 'money-stuck',
  stock: 'stock-stuck',
  balance: 'no-deadline',
  sale: 'no-deadline',
} as const satisfies Record<string, FindingCode>;

type Suspicion = keyof typeof CODES;

const dealIn = ({ members }: Situation, id: string): Deal | undefined =>
  members.find(({ deal }) => deal.identity.id === id)?.deal;

function holdsMoney(situation: Situation, { money, identity }: Deal): boolean {
  return money.authorized > 0 || (money.balance > 0 && situation.facts[identity.id]?.owed === true);
}

const holdsUnpaidStock = ({ reserved, money }: Deal): boolean =>
  reserved.length > 0 && money.authorized === 0 && money.captured === 0;

export const hasDeadlineForMoney = ({ deal: { money, timers } }: Member): boolean =>
  money.authorized + money.balance > 0 && timers.some(({ goToState }) => goToState !== undefined);

/** Whether the platform's message has only given the buyer's money back, or let go of its hold. */
function callsOff(move: Move, before: Deal, { money, status }: Deal): boolean {
  const gaveBack = money.refunded > before.money.refunded || status === 'cancelled' || status === 'failed';
  return (
    move.type === 'send' &&
    gaveBack &&
    money.balance === 0 &&
    money.paidOut + money.fees <= before.money.paidOut + before.money.fees
  );
}

function isFreed(suspicion: Suspicion, before: Deal, move: Move, { after, movedMoney }: Played): boolean {
  const { id } = before.identity;
  const deal = after && dealIn(after, id);
  if (!deal) return false;
  // An incident calls a person, and is a finding of its own.
  if (after.members.some((member) => member.deal.incident)) return true;
  if (suspicion === 'stock') return !holdsUnpaidStock(deal) || deal.delivered;
  if (suspicion === 'sale' && callsOff(move, before, deal)) return false;
  if (isEnd(deal.status) || movedMoney.includes(id)) return true;
  if (suspicion === 'money') return !holdsMoney(after, deal);
  return deal.money.balance !== before.money.balance || deal.delivered !== before.delivered;
}

const asPlatform: Senders = (rules) => rolesOf(rules).filter((role) => role === PLATFORM);
const onItsOwn: Senders = (rules) => (isPlatformsOwn(rules) ? [PLATFORM] : []);

export class StuckSearch {
  /** The situations from which there is known to be a way out. */
  private readonly free = new Set<string>();

  constructor(
    private readonly subject: Subject,
    private readonly count: (played: Played) => void,
  ) {}

  /** What is stuck in this deal if it proves to have no way out, the graver first. */
  suspicions(situation: Situation, member: Member): Suspicion[] {
    const { deal } = member;
    const process = this.subject.processOf(member);
    if (isEnd(deal.status)) return [];
    const sale = awaitsParty(process, deal) ? (['sale'] as const) : [];
    if (holdsMoney(situation, deal)) return ['money', ...sale];
    if (process.takesPayments && holdsUnpaidStock(deal) && !deal.delivered) return ['stock'];
    return process.paysOut && deal.money.balance > 0 ? ['balance', ...sale] : [];
  }

  faultOf(suspicion: Suspicion, member: Member): Fault {
    const { target, state, money } = member.deal;
    const process = this.subject.processOf(member);
    const amount = formatMoney(money.authorized || money.balance, money.currency);
    const held = money.authorized > 0 ? `A hold of ${amount}` : `The buyer's ${amount}`;
    const forEver = `in "${target}" for ever: no timer and no message from the platform`;
    const message = {
      money: `${held} can stay ${forEver} moves it.`,
      stock: `Stock can stay reserved and unpaid ${forEver} frees it.`,
      balance: `A balance of ${amount} can stay ${forEver} pays it out.`,
      sale: `${held} can stay in "${target}" until the platform steps in: a party is awaited with no deadline, unlike elsewhere in the process.`,
    }[suspicion];
    const fault = { code: CODES[suspicion], process, state, message, place: placeOfState(process, target) };
    // A process with no deadline for money at all leaves that to the platform on purpose.
    return suspicion === 'sale' ? { ...fault, ifShown: process } : fault;
  }

  /** Plays only timers and the platform's messages. Undefined means that there were too many situations to tell. */
  async hasWayOut(suspicion: Suspicion, id: string, from: Situation): Promise<boolean | undefined> {
    const { subject, free } = this;
    const deal = dealIn(from, id);
    if (!deal) return true;
    const seen = new Set<string>();
    const repeats = new Map<string, number>();
    const mostRepeats = Math.max(
      LEAST_REPEATS,
      ...from.members.map((member) => subject.processOf(member).longestCount + 2),
    );
    let gaveUp = false;

    const search = async (situation: Situation): Promise<boolean> => {
      const key = [
        suspicion,
        id,
        ...situation.members.map((member) => keyOf(traitsOf(subject, situation, member))),
      ].join('\n');
      if (free.has(key)) return true;
      gaveUp ||= seen.size >= MOST_SITUATIONS;
      if (seen.has(key) || gaveUp) return false;
      seen.add(key);
      const next: [string, Situation][] = [];
      // Timers are the usual way out, so the messages' values are only worked out if no timer is.
      for (const options of [
        () => waitOptions(subject, situation),
        () => messageOptions(subject, situation, suspicion === 'sale' ? onItsOwn : asPlatform),
      ]) {
        for (const { move, way } of options()) {
          if ((repeats.get(way) ?? 0) >= mostRepeats) continue;
          for await (const [, played] of playEachWay(subject, situation, move)) {
            this.count(played);
            gaveUp ||= played.leftOut.length > 0 && !played.after;
            if (isFreed(suspicion, deal, move, played)) return Boolean(free.add(key));
            if (played.after && !isEnd(dealIn(played.after, id)?.status ?? 'completed')) next.push([way, played.after]);
          }
        }
      }
      for (const [way, after] of next) {
        const before = repeats.get(way) ?? 0;
        repeats.set(way, before + 1);
        if (await search(after)) return Boolean(free.add(key));
        repeats.set(way, before);
      }
      return false;
    };
    if ((await search(from)) || (await this.timeFrees(suspicion, deal, from))) return true;
    return gaveUp ? undefined : false;
  }

  /** The search rounds times and cuts loops short. So before a deal is called stuck, it is simply left alone for long. */
  private async timeFrees(suspicion: Suspicion, waiting: Deal, from: Situation): Promise<boolean> {
    const gaps = from.members.flatMap(({ deal }) =>
      deal.timers.flatMap(({ due }) => (due === null ? [] : due - nowOf(from))),
    );
    if (gaps.length === 0) return false;
    const millis = Math.min(LONGEST_ALONE, MOST_PERIODS * Math.max(MINUTE, Math.min(...gaps)));
    const move = { type: 'wait', millis } as const;
    const played = await play(this.subject, from, move, { numbers: [] });
    this.count(played);
    return isFreed(suspicion, waiting, move, played);
  }
}
