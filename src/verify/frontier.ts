// The situations that wait to be played on from, and which of them is next.
import { Familiarity, NEW_PAIR, type Trait } from './familiarity.js';

class Queue<T> {
  private readonly items: (T | undefined)[] = [];
  private next = 0;

  get isEmpty(): boolean {
    return this.next === this.items.length;
  }

  push(item: T): void {
    this.items.push(item);
  }

  shift(): T | undefined {
    const item = this.items[this.next];
    if (!this.isEmpty) this.items[this.next++] = undefined;
    return item;
  }

  waiting(): T[] {
    return this.items.slice(this.next) as T[];
  }
}

interface Waiting<T> {
  item: T;
  group: Group<T>;
  traits: Trait[];
}

/** The situations whose deals are in the same states. */
class Group<T> {
  readonly familiarity = new Familiarity();
  /** By how familiar they were when last looked at. */
  readonly queues: Queue<Waiting<T>>[] = [];
  size = 0;
  /** What playing on from them has cost so far. */
  work = 0;
  private turns = 0;

  add(waiting: Waiting<T>, rank = 0): void {
    (this.queues[rank] ??= new Queue()).push(waiting);
    this.size += 1;
  }

  takeLeastFamiliar(): Waiting<T> | undefined {
    const { queues } = this;
    // Times and amounts give new traits without end, so every third turn goes to a new pair.
    const forPair = (this.turns += 1) % 3 === 0;
    for (;;) {
      const holdsSome = (queue: Queue<Waiting<T>> | undefined): boolean => queue?.isEmpty === false;
      const rank = forPair && holdsSome(queues[NEW_PAIR]) ? NEW_PAIR : queues.findIndex(holdsSome);
      const waiting = queues[rank]?.shift();
      if (!waiting) return undefined;
      this.size -= 1;
      // It has grown more familiar while others were played.
      const rankNow = this.familiarity.rankOf(waiting.traits);
      if (rankNow <= rank) return waiting;
      this.add(waiting, rankNow);
    }
  }
}

/**
 * At first the nearest is next. But values and times multiply, so in a large search that never gets to the later
 * states. After `spread`, each state gets the same share of the work, and spends it on what is least familiar there.
 */
export class Frontier<T> {
  size = 0;
  private nearest: Queue<Waiting<T>> | undefined = new Queue();
  private readonly groups = new Map<string, Group<T>>();
  private current: Group<T> | undefined;

  /** `traits` are what tells this situation from others in the same `states`. */
  add(item: T, states: string, traits: string[]): void {
    const group = this.groups.get(states) ?? new Group<T>();
    this.groups.set(states, group);
    const waiting = { item, group, traits: group.familiarity.numbered(traits) };
    if (this.nearest) this.nearest.push(waiting);
    else group.add(waiting);
    this.size += 1;
  }

  spread(): void {
    for (const waiting of this.nearest?.waiting() ?? []) waiting.group.add(waiting);
    this.nearest = undefined;
  }

  take(): T | undefined {
    const waiting = this.nearest ? this.nearest.shift() : this.leastWorkedOn()?.takeLeastFamiliar();
    if (!waiting) return undefined;
    this.current = waiting.group;
    this.current.familiarity.notePlayed(waiting.traits);
    this.size -= 1;
    return waiting.item;
  }

  /** Books work on the situation that was taken last. */
  spend(work: number): void {
    if (this.current) this.current.work += work;
  }

  waiting(): T[] {
    const queues = this.nearest ? [this.nearest] : [...this.groups.values()].flatMap((group) => group.queues.flat());
    return queues.flatMap((queue) => queue.waiting()).map(({ item }) => item);
  }

  private leastWorkedOn(): Group<T> | undefined {
    let least: Group<T> | undefined;
    for (const group of this.groups.values())
      if (group.size > 0 && group.work < (least?.work ?? Infinity)) least = group;
    return least;
  }
}
