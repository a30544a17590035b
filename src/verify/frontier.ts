// The situations that wait to be played on from, and which of them is next.

/** Beyond this, one situation is as familiar as another. */
const MOST_FAMILIAR = 12;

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

/** The situations whose deals are in the same states. */
interface Group<T> {
  /** What playing on from them has cost so far. */
  work: number;
  /** For each trait, the number by which it is known here. */
  numbers: Map<string, number>;
  /** How often a trait, or a pair of them, has been played on from. */
  played: Map<number, number>;
  /** By how familiar they were when last looked at. */
  queues: Queue<Waiting<T>>[];
  size: number;
  turns: number;
}

interface Waiting<T> {
  item: T;
  group: Group<T>;
  traits: number[];
}

const PAIR = 2 ** 22;

function* pairsOf(traits: number[]): Generator<number> {
  for (const [index, first] of traits.entries())
    for (let other = index + 1; other < traits.length; other += 1) yield (first + 1) * PAIR + traits[other]!;
}

/** 0 if it has a trait that its group has not been played on from, and 1 if it has such a pair. Then by the rarest pair. */
function familiarity<T>({ traits, group: { played } }: Waiting<T>): number {
  if (traits.some((trait) => !played.has(trait))) return 0;
  let least = Infinity;
  for (const pair of pairsOf(traits)) {
    least = Math.min(least, played.get(pair) ?? 0);
    if (least === 0) return 1;
  }
  return Math.min(MOST_FAMILIAR, 2 + Math.floor(Math.log2(least)));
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
    const group: Group<T> = this.groups.get(states) ?? {
      work: 0,
      numbers: new Map(),
      played: new Map(),
      queues: [],
      size: 0,
      turns: 0,
    };
    this.groups.set(states, group);
    const { numbers } = group;
    for (const trait of traits) if (!numbers.has(trait)) numbers.set(trait, numbers.size);
    const waiting = { item, group, traits: traits.map((trait) => numbers.get(trait)!) };
    this.size += 1;
    if (this.nearest) this.nearest.push(waiting);
    else this.file(waiting, 0);
  }

  spread(): void {
    for (const waiting of this.nearest?.waiting() ?? []) this.file(waiting, 0);
    this.nearest = undefined;
  }

  take(): T | undefined {
    const waiting = this.nearest ? this.nearest.shift() : this.leastFamiliar();
    if (!waiting) return undefined;
    const { item, group, traits } = waiting;
    for (const key of [...traits, ...pairsOf(traits)]) group.played.set(key, (group.played.get(key) ?? 0) + 1);
    this.current = group;
    this.size -= 1;
    return item;
  }

  /** Books work on the situation that was taken last. */
  spend(work: number): void {
    if (this.current) this.current.work += work;
  }

  waiting(): T[] {
    const queues = this.nearest ? [this.nearest] : [...this.groups.values()].flatMap((group) => group.queues.flat());
    return queues.flatMap((queue) => queue.waiting()).map(({ item }) => item);
  }

  private file(waiting: Waiting<T>, rank: number): void {
    (waiting.group.queues[rank] ??= new Queue()).push(waiting);
    waiting.group.size += 1;
  }

  private leastFamiliar(): Waiting<T> | undefined {
    let group: Group<T> | undefined;
    for (const other of this.groups.values())
      if (other.size > 0 && other.work < (group?.work ?? Infinity)) group = other;
    if (group) group.turns += 1;
    while (group) {
      // Times and rounds give new traits without end, so every third turn goes to a new pair.
      const forPair = group.turns % 3 === 0 && group.queues[1]?.isEmpty === false;
      const rank = forPair ? 1 : group.queues.findIndex((queue) => queue !== undefined && !queue.isEmpty);
      const waiting = group.queues[rank]!.shift()!;
      group.size -= 1;
      // It grows more familiar as others are played.
      const now = familiarity(waiting);
      if (now <= rank) return waiting;
      this.file(waiting, now);
    }
    return undefined;
  }
}
