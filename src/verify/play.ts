// Plays one move on a copy of a situation, with the real interpreter, the real built-in actions and the real sandbox.
import { FOLLOW_UPS } from '../actions/built-ins/parts.js';
import { memoryServices } from '../actions/memory.js';
import { createRegistry } from '../actions/registry.js';
import type { Services } from '../actions/services.js';
import { isActionFailed } from '../config/index.js';
import { own, viewOf, zoneTablesFor } from '../core/index.js';
import type { ActionCall, Call, Deal, Entry, Input, JsonObject, Result } from '../core/index.js';
import type { SandboxEntry } from '../payments/sandbox/books.js';
import { createSandbox } from '../payments/sandbox/provider.js';
import { passTime } from '../simulator/clock.js';
import { Family, TooManyEntries, type Member } from '../simulator/family.js';
import type { Scripted } from '../simulator/schema.js';
import { followScript } from '../simulator/script.js';
import { DEFAULT_ID, withDefaults, type SimulatedStart } from '../simulator/host.js';
import { exactDuration } from '../actions/test-clocks.js';
import { NO_FACTS, type Facts } from './facts.js';
import type { Report } from './fault.js';
import { Observer } from './observer.js';
import { outcomesOf } from './outcomes.js';
import type { Subject } from './subject.js';

export const NONCE = 'verify';
/** Room for a loop to reach the interpreter's own limit, and open its incident. */
const MOST_ENTRIES = 20_000;

/** A deal and its parts and nested deals, at rest. It is never changed. */
export interface Situation {
  start: SimulatedStart;
  members: Member[];
  /** By deal. */
  facts: Record<string, Facts>;
  books: Record<string, SandboxEntry[]>;
}

export type Move =
  | { type: 'start'; start: SimulatedStart }
  | { type: 'send'; dealId: string; name: string; from: string; data: JsonObject }
  | { type: 'wait'; millis: number };

/** Which outcome each call has that could have several, by number. Past the list it has the first, or else always the last. */
export interface Picks {
  numbers: number[];
  thenLast?: true;
}

export interface Played extends Report {
  /** Absent if the move was refused. */
  after?: Situation;
  /** How many outcomes each call had, of those that had several. */
  forks: number[];
  script: [name: string, outcome: Scripted][];
  timeline: [member: Member, entry: Entry][];
  /** The deals whose money went somewhere. */
  movedMoney: string[];
  /** The stock that it took. */
  reserved: [resource: string, quantity: number][];
}

/** The core replaces these whole and never edits them, so a copy of a deal can share them. */
const SHARED = new Set([
  'data',
  'identity',
  'money',
  'timers',
  'held',
  'waitingFor',
  'message',
  'with',
  'result',
  'policy',
  'zones',
]);

function copyOf<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyOf) as T;
  if (typeof value !== 'object' || value === null) return value;
  return withCopiedFields({ ...value });
}

function withCopiedFields<T extends object>(record: T): T {
  for (const key in record) {
    const value = record[key];
    if (typeof value === 'object' && value !== null && !SHARED.has(key)) record[key] = copyOf(value);
  }
  return record;
}

/** What only `reset` and `rollback` need is dropped, since no operation is played. A parent can still roll a part back. */
function copyOfDeal(deal: Deal): Deal {
  const copy = { ...deal };
  Object.assign(copy, { marks: [], markBytes: 0, marksKept: 0 });
  if (deal.list === null && deal.partOf === null)
    Object.assign(copy, { done: [], doneBytes: 0, doneFloor: deal.doneCount, replacedLines: [] });
  return withCopiedFields(copy);
}

const ignore = async (): Promise<void> => {};
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };
const NEVER_ABORTED = new AbortController().signal;

/** Stock never runs out here: a shortage is one of the outcomes that are picked. */
function endlessServices(): Services {
  const services = memoryServices();
  return {
    ...services,
    stock: { ...services.stock, release: ignore, commit: ignore },
    entitlements: { ...services.entitlements, grant: ignore, revoke: ignore },
    outbox: { put: ignore },
    endpoints: { post: async () => ({ status: 200, text: '{}' }) },
  };
}

const ENDLESS = endlessServices();
const BUILT_IN = createRegistry().actions;

class Play {
  readonly played: Played = {
    faults: [],
    shown: [],
    leftOut: [],
    forks: [],
    script: [],
    timeline: [],
    movedMoney: [],
    reserved: [],
  };
  private readonly family: Family;
  private readonly observers = new Map<string, Observer>();
  private readonly books: Situation['books'];
  private services: Services | undefined;

  constructor(
    private readonly subject: Subject,
    private readonly before: Situation,
    private readonly picks: Picks,
  ) {
    this.books = { ...before.books };
    this.family = new Family(
      {
        nonce: NONCE,
        mostEntries: MOST_ENTRIES,
        snapshotOf: (processId) => subject.snapshots.get(processId),
        perform: (call, member) => this.perform(call, member),
        record: (member, entries) => this.record(member, entries),
        zonesOf: ({ definition }, { zone }) => zoneTablesFor(definition, zone),
        copy: copyOfDeal,
      },
      before.members.map(({ snapshot, deal }) => ({ snapshot, deal, shared: true })),
    );
  }

  async make(move: Move): Promise<void> {
    const { family, subject, before } = this;
    if (move.type === 'start') {
      const { id = DEFAULT_ID, ...start } = withDefaults(subject.main.definition, move.start);
      family.begin(id, subject.main.definition.processId, 1, start);
    } else if (move.type === 'send') {
      const { dealId, name, from, data } = move;
      const { verdict } = await family.give(dealId, { type: 'message', message: { name, from, data } });
      if (verdict === 'refused') return;
    } else if (subject.definitions.length === 1) {
      const operation = { type: 'advance', by: exactDuration(move.millis) } as const;
      for (const id of family.members.keys()) await family.give(id, { type: 'operation', operation });
    } else {
      const untilIdle = async () => {
        await family.untilIdle();
        return [...family.members.values()].map(({ deal }) => ({ view: viewOf(deal) }));
      };
      const hosted = { deliver: family.give.bind(family), untilIdle };
      await passTime(hosted, await untilIdle(), exactDuration(move.millis), true);
    }
    await family.untilIdle();
    const facts = { ...before.facts };
    for (const [id, observer] of this.observers) {
      facts[id] = observer.finish();
      if (observer.movedMoney) this.played.movedMoney.push(id);
    }
    this.played.after = { start: before.start, members: [...family.members.values()], facts, books: this.books };
  }

  private record(member: Member, entries: Entry[]): void {
    const { id } = member.deal.identity;
    const observer =
      this.observers.get(id) ??
      new Observer(this.subject.processOf(member), member, this.before.facts[id] ?? NO_FACTS, this.played);
    this.observers.set(id, observer);
    for (const entry of entries) {
      observer.see(entry);
      this.played.timeline.push([member, entry]);
    }
  }

  private pick(call: Call, member: Member): Scripted {
    const { forks, script } = this.played;
    const outcomes = outcomesOf(this.subject, member, call);
    const { numbers, thenLast } = this.picks;
    const number = outcomes.length > 1 ? (numbers[forks.push(outcomes.length) - 1] ?? (thenLast ? -1 : 0)) : 0;
    const outcome = outcomes.at(number) ?? 'ok';
    script.push([call.kind === 'guard' ? call.guard : call.action, outcome]);
    return outcome;
  }

  private async perform(call: Call, member: Member): Promise<Input> {
    if (call.kind === 'guard') return { type: 'guard', call: call.id, allowed: this.pick(call, member) === true };
    const work = (): Promise<Result> => this.runBuiltIn(call);
    const result = await (
      call.kind === 'run' ? followScript(call.action, this.pick(call, member), work) : work()
    ).catch((error: unknown): Result => {
      if (!isActionFailed(error)) throw error;
      return { outcome: 'failed', error: { code: error.code, message: error.message } };
    });
    const report = {
      ...(result.outcome === 'pending' ? { ...result, poll: false } : result),
      attempt: call.attemptsBefore + 1,
    };
    return { type: 'report', call: call.id, report };
  }

  private async runBuiltIn(call: ActionCall): Promise<Result> {
    if (own(this.subject.stubs, call.action)) return { outcome: 'succeeded' };
    const handler = (BUILT_IN.get(call.action) ?? own(FOLLOW_UPS, call.action))?.[call.kind];
    if (!handler) throw new Error(`there is no way to ${call.kind} the action "${call.action}"`);
    this.services ??= this.ownServices();
    return handler({
      call,
      attempt: 1,
      deadline: Infinity,
      signal: NEVER_ABORTED,
      logger: SILENT,
      config: {},
      services: this.services,
    });
  }

  private ownServices(): Services {
    const { books } = this;
    const sandbox = createSandbox(
      {
        read: async (dealId) => books[dealId] ?? [],
        async append(additions) {
          if (additions.some(({ dealId, length }) => (books[dealId]?.length ?? 0) !== length)) return false;
          for (const { dealId, entry } of additions) books[dealId] = [...(books[dealId] ?? []), entry];
          return true;
        },
      },
      { of: async () => this.before.start.payments ?? [] },
    );
    const reserve: Services['stock']['reserve'] = async ({ items }) => {
      this.played.reserved.push(...items);
      return 'reserved';
    };
    return {
      ...ENDLESS,
      sandbox,
      stock: { ...ENDLESS.stock, reserve },
      children: { ...ENDLESS.children, ...this.family.children() },
    };
  }
}

export async function play(subject: Subject, before: Situation | undefined, move: Move, picks: Picks): Promise<Played> {
  const empty = { start: move.type === 'start' ? move.start : {}, members: [], facts: {}, books: {} };
  const one = new Play(subject, before ?? empty, picks);
  await one.make(move).catch((error: unknown) => {
    if (error instanceof TooManyEntries)
      one.played.leftOut.push(`a step that makes more than ${MOST_ENTRIES.toLocaleString('en')} timeline entries`);
    else if (!isActionFailed(error) || move.type !== 'start') throw error;
    one.played.faults.length = 0;
  });
  return one.played;
}

/** How many calls of one move may have other than their ordinary outcome, and how many plays that may take. */
const UNUSUAL_OUTCOMES = 3;
const MOST_PLAYS = 64;

/** Plays a move with each way in which its calls can come out, the most ordinary first. */
export async function* playEachWay(
  subject: Subject,
  before: Situation | undefined,
  move: Move,
): AsyncGenerator<[Picks, Played]> {
  const queue: Picks[] = [{ numbers: [] }];
  for (const picks of queue) {
    const played = await play(subject, before, move, picks);
    yield [picks, played];
    const { numbers, thenLast } = picks;
    const unusual = numbers.filter((number) => number > 0).length;
    if (thenLast || played.forks.length <= numbers.length) continue;
    if (unusual === UNUSUAL_OUTCOMES) {
      // A loop that tries again at once has no end but its limit.
      if (!queue.some((other) => other.thenLast)) queue.push({ numbers, thenLast: true });
      continue;
    }
    for (let index = numbers.length; index < played.forks.length; index += 1) {
      for (let number = 1; number < (played.forks[index] ?? 0) && queue.length < MOST_PLAYS; number += 1) {
        queue.push({ numbers: [...numbers, ...Array<number>(index - numbers.length).fill(0), number] });
      }
    }
  }
}
