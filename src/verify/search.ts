// Plays every move from every situation, nearest first, until there is no new one or the work is used up.
import { isEnd } from '../core/index.js';
import type { Evidence, Fault } from './fault.js';
import { keyOfDeal } from './key.js';
import { messageOptions, waitOptions, type Option } from './moves.js';
import { play, playEachWay, type Move, type Picks, type Played, type Situation } from './play.js';
import { startsOf } from './starts.js';
import { CODES, hasDeadlineForMoney, StuckSearch } from './stuck.js';
import type { Subject } from './subject.js';

/** So many situations are played strictly nearest first, which keeps scenarios shortest. Then the unfamiliar go first. */
const NEAREST_FIRST = 2000;
/** Past this many that wait their turn, a situation is not kept, and is played again from its start when that comes. */
const MOST_KEPT = 20_000;
const MOST_SITUATIONS = 300_000;
const WORK_BETWEEN_PAUSES = 2000;

/** One way to a situation. */
export interface Path {
  before: Path | undefined;
  move: Move;
  picks: Picks;
  way: string;
  length: number;
}

interface Waiting {
  path: Path;
  situation: Situation | undefined;
}

export interface SearchOptions {
  /** In timeline entries and moves. A count, and not a time, so that every machine finds the same. */
  work: number;
  signal?: AbortSignal;
  onProgress?(progress: { states: number; findings: number; share: number }): void;
}

export function stepsOf(path: Path): Path[] {
  const steps: Path[] = [];
  for (let step: Path | undefined = path; step; step = step.before) steps.push(step);
  return steps.toReversed();
}

const nameOf = ({ code, process, state, about }: Omit<Fault, 'message' | 'place'>): string =>
  `${process.definition.processId} ${code} ${about ?? state}`;

export class Search {
  /** The shortest way to each fault. */
  private readonly found = new Map<string, { fault: Fault; path: Path }>();
  readonly leftOut = new Set<string>();
  /** By process, the states that were entered. */
  readonly entered = new Map<string, Set<string>>();
  states = 0;
  /** Whether some loop could have gone round again with a new result. */
  loopsCut = false;
  private work = 0;
  private readonly shown = new Set<Evidence>();
  private readonly seen = new Set<string>();
  private readonly familiarity = new Map<string, number>();
  /** By how familiar their situations are. */
  private readonly queues: { waiting: (Waiting | undefined)[]; next: number }[] = [];
  private queued = 0;
  private readonly stuck: StuckSearch;
  private readonly repeats: number;

  constructor(
    private readonly subject: Subject,
    private readonly options: SearchOptions,
  ) {
    this.stuck = new StuckSearch(subject, (played) => this.count(played));
    this.repeats = subject.repeats;
  }

  async run(): Promise<void> {
    const { subject, options } = this;
    for (const start of startsOf(subject))
      await this.tryOption(undefined, undefined, { move: { type: 'start', start }, way: 'start' });
    if (this.states === 0)
      this.leftOut.add('everything, since no start that was tried is valid: give one in a scenario beside it');
    for (
      let pauseAt = WORK_BETWEEN_PAUSES;
      this.queued > 0 && this.work < options.work && this.states < MOST_SITUATIONS;
    ) {
      await this.expand();
      if (this.work < pauseAt) continue;
      pauseAt = this.work + WORK_BETWEEN_PAUSES;
      options.onProgress?.({ states: this.states, findings: this.faults.length, share: this.work / options.work });
      // Whatever else runs on this thread, such as the server of `dev`, gets its turn.
      await new Promise((resolve) => setTimeout(resolve));
      options.signal?.throwIfAborted();
    }
    if (this.queued === 0) return;
    const nearest = this.queues
      .flatMap(({ waiting, next }) => waiting.slice(next))
      .reduce((least, one) => Math.min(least, one?.path.length ?? least), Infinity);
    const limit = this.states < MOST_SITUATIONS ? 'the time was up' : 'no more fit in memory';
    this.leftOut.add(
      `what follows ${this.queued.toLocaleString('en')} situations, each ${nearest - 1} or more steps from the start, since ${limit}`,
    );
  }

  /** Once the search is over: the shortest way to each fault, less those that other runs speak against. */
  get faults(): { fault: Fault; path: Path }[] {
    const { shown, leftOut } = this;
    return [...this.found.values()].filter(
      ({ fault: { ifShown, unlessShown } }) =>
        (!ifShown || shown.has(ifShown)) && (!unlessShown || (leftOut.size === 0 && !shown.has(unlessShown))),
    );
  }

  private count({ timeline, after }: Played): void {
    this.work += 4 * (after?.members.length ?? 1) + timeline.length;
  }

  private async expand(): Promise<void> {
    const { subject } = this;
    const queue = this.queues.find((one) => one !== undefined && one.next < one.waiting.length);
    const waiting = queue?.waiting[queue.next];
    if (!queue || !waiting) return;
    queue.waiting[queue.next++] = undefined;
    this.queued -= 1;
    const { path } = waiting;
    const situation = waiting.situation ?? (await this.replay(path));
    if (!situation) return;
    await this.lookForStuck(situation, path);
    for (const option of [...messageOptions(subject, situation), ...waitOptions(subject, situation)]) {
      await this.tryOption(situation, path, option);
    }
  }

  private async replay(path: Path): Promise<Situation | undefined> {
    let situation: Situation | undefined;
    for (const { move, picks } of stepsOf(path)) {
      const played = await play(this.subject, situation, move, picks);
      this.count(played);
      situation = played.after;
    }
    return situation;
  }

  private async lookForStuck(situation: Situation, path: Path): Promise<void> {
    for (const member of situation.members) {
      const { state, identity } = member.deal;
      const process = this.subject.processOf(member);
      if (hasDeadlineForMoney(member)) this.shown.add(process);
      for (const suspicion of this.stuck.suspicions(situation, member)) {
        const unsure = `whether "${state}" always has a way out without a party`;
        if (this.found.has(nameOf({ code: CODES[suspicion], state, process })) || this.leftOut.has(unsure)) break;
        const wayOut = await this.stuck.hasWayOut(suspicion, identity.id, situation);
        if (wayOut === undefined) this.leftOut.add(unsure);
        else if (!wayOut) this.note(this.stuck.faultOf(suspicion, member), path);
        if (!wayOut) break;
      }
    }
  }

  private note(fault: Fault, path: Path): void {
    const earlier = this.found.get(nameOf(fault));
    const isPlainer = path.length === earlier?.path.length && (fault.harm ?? 0) > (earlier.fault.harm ?? 0);
    if (!earlier || path.length < earlier.path.length || isPlainer) this.found.set(nameOf(fault), { fault, path });
  }

  private async tryOption(
    situation: Situation | undefined,
    before: Path | undefined,
    { move, way }: Option,
  ): Promise<void> {
    let taken = 0;
    for (let step = before; step; step = step.before) if (step.way === way) taken += 1;
    if (taken >= this.repeats) {
      this.loopsCut = true;
      return;
    }
    for await (const [picks, played] of playEachWay(this.subject, situation, move)) {
      this.count(played);
      const path = { before, move, picks, way, length: (before?.length ?? 0) + 1 };
      for (const what of played.leftOut) this.leftOut.add(what);
      for (const evidence of played.shown) this.shown.add(evidence);
      for (const fault of played.faults) this.note(fault, path);
      for (const [{ deal }, { changes }] of played.timeline) {
        const { processId } = deal.identity;
        if (changes?.state)
          this.entered.set(processId, (this.entered.get(processId) ?? new Set<string>()).add(changes.state));
      }
      if (played.after) this.admit(played.after, path, taken);
    }
  }

  /**
   * A situation is new if one of its deals is in a new one, or if their states are in a new combination. Every
   * combination of all that each part holds would be too many, and parts hear of nothing but each other's ends.
   */
  private admit(situation: Situation, path: Path, round: number): void {
    const { members } = situation;
    const keys = members.map((member) => keyOfDeal(this.subject, situation, member));
    const states = members
      .filter(({ deal }, index) => index === 0 || !deal.parent || !isEnd(deal.status))
      .map(({ deal }) => `${deal.identity.processId} ${deal.target}`);
    if (members.length > 1) keys.push([keys[0], ...states.toSorted()].join('\n'));
    const known = this.seen.size;
    for (const key of keys) this.seen.add(key);
    if (this.seen.size === known) return;
    this.states += 1;
    if (members.some(({ deal }) => deal.incident) || members.every(({ deal }) => isEnd(deal.status))) return;

    const kind = `${states.join()} ${path.way} ${round} ${path.picks.numbers.join()}`;
    const met = (this.familiarity.get(kind) ?? 0) + 1;
    this.familiarity.set(kind, met);
    const rank = this.states <= NEAREST_FIRST ? 0 : Math.floor(Math.log2(met));
    (this.queues[rank] ??= { waiting: [], next: 0 }).waiting.push({
      path,
      situation: this.queued < MOST_KEPT ? situation : undefined,
    });
    this.queued += 1;
  }
}
