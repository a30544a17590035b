// Plays every move from every situation, until there is no new one or the work is used up.
import { isEnd } from '../core/index.js';
import type { Member } from '../simulator/family.js';
import { FoundFaults, type FaultAndPath } from './found.js';
import { Frontier } from './frontier.js';
import { keyOf, traitsOf } from './key.js';
import { holdsLeft, optionsIn, type Option } from './moves.js';
import { loopsEnding, shorterThan, stepsOf, timesTaken, type Path } from './path.js';
import { play, playEachWay, type Move, type Picks, type Played, type Situation } from './play.js';
import { startsOf } from './starts.js';
import { CODES, hasDeadlineForMoney, StuckSearch } from './stuck.js';
import type { Subject } from './subject.js';

/** For so much work the nearest go first, which gives the shortest scenarios. */
const NEAREST_FIRST = 10_000;
/** Past this many that wait their turn, a situation is not kept, and is played again from its start when that comes. */
const MOST_KEPT = 20_000;
const MOST_SITUATIONS = 300_000;
/** The share of the work that may go into repeating loops. */
const FOR_LOOPS = 0.2;
const MOST_ROUNDS_OF_A_HOLD = 30;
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

/** The search goes no further than an incident, or the end of every deal. */
const isOpen = ({ members }: Situation): boolean =>
  members.every(({ deal }) => !deal.incident) && members.some(({ deal }) => !isEnd(deal.status));

const statesOf = ({ members }: Situation): string[] =>
  members
    .filter(({ deal }, index) => index === 0 || !deal.parent || !isEnd(deal.status))
    .map(({ deal }) => `${deal.identity.processId} ${deal.target}`);

function isPlayable(situation: Situation | undefined, move: Move): boolean {
  if (!situation || !isOpen(situation)) return false;
  const waits = ({ deal }: Member, id: string): boolean => deal.identity.id === id && deal.status === 'waiting';
  return move.type !== 'send' || situation.members.some((member) => waits(member, move.dealId));
}

export class Search {
  private readonly found = new FoundFaults();
  readonly leftOut = new Set<string>();
  /** By process, the states that were entered. */
  readonly entered = new Map<string, Set<string>>();
  states = 0;
  /** Whether some loop could have gone round again with a new result. */
  loopsCut = false;
  private work = 0;
  private workOnLoops = 0;
  private readonly repeatedLoops = new Set<string>();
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

  /** They are final once the search is over. */
  get faults(): FaultAndPath[] {
    return this.found.standing(this.leftOut.size === 0);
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
    if (this.work > NEAREST_FIRST) for (const loop of loopsEnding(path)) await this.repeat(loop, situation, path);
    for (const option of optionsIn(subject, situation)) await this.tryOption(situation, path, option);
  }

  /** A count or a hold runs out only after several rounds, so a loop that is new is gone round again at once. */
  private async repeat(loop: Path[], from: Situation, before: Path): Promise<void> {
    const name = loop.map(({ way, variant, picks }) => `${way} ${variant} ${picks.numbers.join()}`).join('\n');
    if (this.repeatedLoops.has(name) || this.workOnLoops > FOR_LOOPS * this.work) return;
    this.repeatedLoops.add(name);
    let [situation, path]: [Situation | undefined, Path] = [from, before];
    for (let known = -1, leftBefore = Infinity, round = 0; situation; round += 1) {
      // Time is rounded, so a round that brings nothing new can still bring a hold nearer to its end.
      const left = Math.min(...holdsLeft(situation));
      const usesUpHold = left > 0 && left < leftBefore && round < MOST_ROUNDS_OF_A_HOLD;
      leftBefore = left;
      if (known === this.states && !usesUpHold) return;
      known = this.states;
      for (const { way, variant, picks } of loop) {
        if (!situation || !isOpen(situation)) return;
        const option: Option | undefined = optionsIn(this.subject, situation).find(
          (one) => one.way === way && one.variant === variant,
        );
        if (!option || !(usesUpHold || this.mayTake(option, path))) return;
        const { work } = this;
        const played = await play(this.subject, situation, option.move, picks);
        [situation, path] = [played.after, this.take(played, path, option, picks)];
        this.workOnLoops += this.work - work;
      }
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
    const { found } = this;
    for (const { fault } of this.faults) {
      for (
        let longer, path = found.pathTo(fault);
        path && path !== longer;
        [longer, path] = [path, found.pathTo(fault)]
      ) {
        for (const shorter of shorterThan(path)) {
          if (this.work > limit) return;
          const played = await this.replay(shorter);
          for (const shown of played?.faults ?? []) if (found.pathTo(shown)) found.note(shown, shorter);
          if (played?.after && isOpen(played.after)) await this.lookForStuck(played.after, shorter);
          if (found.pathTo(fault) !== path) break;
        }
      }
    }
  }

  private async lookForStuck(situation: Situation, path: Path): Promise<void> {
    for (const member of situation.members) {
      const { state, identity } = member.deal;
      const process = this.subject.processOf(member);
      if (hasDeadlineForMoney(member)) this.found.shown.add(process);
      for (const suspicion of this.stuck.suspicions(situation, member)) {
        const unsure = `whether "${state}" always has a way out without a party`;
        const known = this.found.pathTo({ code: CODES[suspicion], state, process });
        if ((known && known.length <= path.length) || this.leftOut.has(unsure)) break;
        const wayOut = await this.stuck.hasWayOut(suspicion, identity.id, situation);
        if (wayOut === undefined) this.leftOut.add(unsure);
        else if (!wayOut) this.found.note(this.stuck.faultOf(suspicion, member), path);
        if (!wayOut) break;
      }
    }
  }

  private mayTake({ way }: Option, before: Path | undefined): boolean {
    const may = timesTaken(before, way) < this.repeats;
    this.loopsCut ||= !may;
    return may;
  }

  private async tryOption(situation: Situation | undefined, before: Path | undefined, option: Option): Promise<void> {
    if (!this.mayTake(option, before)) return;
    for await (const [picks, played] of playEachWay(this.subject, situation, option.move))
      this.take(played, before, option, picks);
  }

  /** Takes in what came of one step, and gives the path that ends with it. */
  private take(played: Played, before: Path | undefined, option: Option, picks: Picks): Path {
    this.count(played);
    const states = played.after ? statesOf(played.after) : [];
    const path = { ...option, before, picks, length: (before?.length ?? 0) + 1, states: states.join() };
    for (const what of played.leftOut) this.leftOut.add(what);
    for (const evidence of played.shown) this.found.shown.add(evidence);
    for (const fault of played.faults) this.found.note(fault, path);
    for (const [{ deal }, { changes }] of played.timeline) {
      const { processId } = deal.identity;
      if (changes?.state)
        this.entered.set(processId, (this.entered.get(processId) ?? new Set<string>()).add(changes.state));
    }
    if (played.after) this.admit(played.after, path, states);
    return path;
  }

  /**
   * A situation is new if one of its deals is in a new one, or if their states are in a new combination. Every
   * combination of all that each part holds would be too many, and parts hear of nothing but each other's ends.
   */
  private admit(situation: Situation, path: Path, states: string[]): void {
    const { members } = situation;
    const traits = members.map((member) => traitsOf(this.subject, situation, member));
    const keys = traits.map(keyOf);
    if (members.length > 1) keys.push([keys[0], ...states.toSorted()].join('\n'));
    const known = this.seen.size;
    for (const key of keys) this.seen.add(key);
    if (this.seen.size === known) return;
    this.states += 1;
    if (!isOpen(situation)) return;

    const arrival = `${path.way} ${timesTaken(path, path.way)} ${path.picks.numbers.join()}`;
    const waiting = { path, situation: this.frontier.size < MOST_KEPT ? situation : undefined };
    this.frontier.add(waiting, path.states, [arrival, ...traits.flat()]);
  }
}
