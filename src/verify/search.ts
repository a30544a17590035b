// Plays every move from every situation, until there is no new one or the work is used up.
import { isEnd } from '../core/index.js';
import type { Member } from '../simulator/family.js';
import { byInferredLast, type Evidence, type Fault } from './fault.js';
import { Frontier } from './frontier.js';
import { keyOf, traitsOf } from './key.js';
import { messageOptions, waitOptions, type Option } from './moves.js';
import { shorterThan, stepsOf, type Path } from './path.js';
import { play, playEachWay, type Move, type Played, type Situation } from './play.js';
import { startsOf } from './starts.js';
import { CODES, hasDeadlineForMoney, StuckSearch } from './stuck.js';
import type { Subject } from './subject.js';

/** For so much work the nearest go first, which gives the shortest scenarios. */
const NEAREST_FIRST = 10_000;
/** Past this many that wait their turn, a situation is not kept, and is played again from its start when that comes. */
const MOST_KEPT = 20_000;
const MOST_SITUATIONS = 300_000;
/** The share of the work that may go on top, to make the ways to the faults shorter. */
const FOR_SHORTENING = 0.25;
const WORK_BETWEEN_PAUSES = 2000;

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

const nameOf = ({ code, process, state, about }: Omit<Fault, 'message' | 'place'>): string =>
  `${process.definition.processId} ${code} ${about ?? state}`;

/** The search goes no further than an incident, or the end of every deal. */
const isOpen = ({ members }: Situation): boolean =>
  members.every(({ deal }) => !deal.incident) && members.some(({ deal }) => !isEnd(deal.status));

function isPlayable(situation: Situation | undefined, move: Move): boolean {
  if (!situation || !isOpen(situation)) return false;
  const waits = ({ deal }: Member, id: string): boolean => deal.identity.id === id && deal.status === 'waiting';
  return move.type !== 'send' || situation.members.some((member) => waits(member, move.dealId));
}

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
  private readonly frontier = new Frontier<Waiting>();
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
      this.frontier.size > 0 && this.work < options.work && this.states < MOST_SITUATIONS;
    ) {
      if (this.work > NEAREST_FIRST) this.frontier.spread();
      await this.expand();
      if (this.work < pauseAt) continue;
      pauseAt = this.work + WORK_BETWEEN_PAUSES;
      options.onProgress?.({ states: this.states, findings: this.faults.length, share: this.work / options.work });
      // Whatever else runs on this thread, such as the server of `dev`, gets its turn.
      await new Promise((resolve) => setTimeout(resolve));
      options.signal?.throwIfAborted();
    }
    if (this.work > NEAREST_FIRST) await this.shorten();
    if (this.frontier.size === 0) return;
    const nearest = this.frontier.waiting().reduce((least, { path }) => Math.min(least, path.length), Infinity);
    const limit = this.states < MOST_SITUATIONS ? 'the time was up' : 'no more fit in memory';
    this.leftOut.add(
      `what follows ${this.frontier.size.toLocaleString('en')} situations, each ${nearest - 1} or more steps from the start, since ${limit}`,
    );
  }

  /** Once the search is over: the shortest way to each fault, less those that other runs speak against. */
  get faults(): { fault: Fault; path: Path }[] {
    const { shown, leftOut } = this;
    return [...this.found.values()].filter(
      ({ fault: { ifShown, unlessShown, sparedBy, code, process, state } }) =>
        (!ifShown || shown.has(ifShown)) &&
        (!sparedBy || (!shown.has(sparedBy) && !this.found.has(nameOf({ code, process, state })))) &&
        (!unlessShown || (leftOut.size === 0 && !shown.has(unlessShown))),
    );
  }

  private count({ timeline, after }: Played): void {
    const work = 4 * (after?.members.length ?? 1) + timeline.length;
    this.work += work;
    this.frontier.spend(work);
  }

  private async expand(): Promise<void> {
    const { subject } = this;
    const waiting = this.frontier.take();
    if (!waiting) return;
    const { path } = waiting;
    const situation = waiting.situation ?? (await this.replay(path))?.after;
    if (!situation) return;
    await this.lookForStuck(situation, path);
    for (const option of [...messageOptions(subject, situation), ...waitOptions(subject, situation)]) {
      await this.tryOption(situation, path, option);
    }
  }

  /** What came of its last step. Undefined if an earlier one was refused. */
  private async replay(path: Path): Promise<Played | undefined> {
    let played: Played | undefined;
    for (const { move, picks } of stepsOf(path)) {
      if (played && !isPlayable(played.after, move)) return undefined;
      played = await play(this.subject, played?.after, move, picks);
      this.count(played);
    }
    return played;
  }

  /** A way that was not found nearest first may have steps that do not matter. */
  private async shorten(): Promise<void> {
    const limit = this.work + FOR_SHORTENING * this.options.work;
    const pathTo = (name: string): Path | undefined => this.found.get(name)?.path;
    const inferredLast = [...this.found].toSorted(([, a], [, b]) => byInferredLast(a.fault, b.fault));
    for (const [name] of inferredLast) {
      for (let longer, path = pathTo(name); path && path !== longer; [longer, path] = [path, pathTo(name)]) {
        for (const shorter of shorterThan(path)) {
          if (this.work > limit) return;
          const played = await this.replay(shorter);
          for (const fault of played?.faults ?? []) if (nameOf(fault) === name) this.note(fault, shorter);
          if (played?.after && isOpen(played.after)) await this.lookForStuck(played.after, shorter);
          if (pathTo(name) !== path) break;
        }
      }
    }
  }

  private async lookForStuck(situation: Situation, path: Path): Promise<void> {
    for (const member of situation.members) {
      const { state, identity } = member.deal;
      const process = this.subject.processOf(member);
      if (hasDeadlineForMoney(member)) this.shown.add(process);
      for (const suspicion of this.stuck.suspicions(situation, member)) {
        const unsure = `whether "${state}" always has a way out without a party`;
        const known = this.found.get(nameOf({ code: CODES[suspicion], state, process }));
        if ((known && known.path.length <= path.length) || this.leftOut.has(unsure)) break;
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
    const traits = members.map((member) => traitsOf(this.subject, situation, member));
    const keys = traits.map(keyOf);
    const states = members
      .filter(({ deal }, index) => index === 0 || !deal.parent || !isEnd(deal.status))
      .map(({ deal }) => `${deal.identity.processId} ${deal.target}`);
    if (members.length > 1) keys.push([keys[0], ...states.toSorted()].join('\n'));
    const known = this.seen.size;
    for (const key of keys) this.seen.add(key);
    if (this.seen.size === known) return;
    this.states += 1;
    if (!isOpen(situation)) return;

    const arrival = `${path.way} ${round} ${path.picks.numbers.join()}`;
    const waiting = { path, situation: this.frontier.size < MOST_KEPT ? situation : undefined };
    this.frontier.add(waiting, states.join(), [arrival, ...traits.flat()]);
  }
}
