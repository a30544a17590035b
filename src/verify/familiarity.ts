// How much a situation is like those that have been played on from in the same states.

/** One thing about a situation, such as a key's value or a timer's time. */
export interface Trait {
  number: number;
  /** It is among the first few that this thing has been, as a counter's values are, and most amounts are not. */
  isOneOfFew: boolean;
  played: boolean;
}

const FEW = 8;
/** More than there can be traits, so that each pair has a number of its own. */
const MOST_TRAITS = 2 ** 24;

/** The ranks, least familiar first. Those after these go by how often the rarest pair has been played. */
const NEW_OF_FEW = 0;
const NEW_TRAIT = 1;
export const NEW_PAIR = 2;

function pairsOf(traits: Trait[]): number[] {
  const pairs: number[] = [];
  for (const [index, first] of traits.entries())
    for (const second of traits.slice(index + 1)) pairs.push(first.number * MOST_TRAITS + second.number);
  return pairs;
}

export class Familiarity {
  /** For each place in a situation's list of traits, those that have been there. */
  private readonly known: Map<string, Trait>[] = [];
  private count = 0;
  private readonly pairsPlayed = new Map<number, number>();

  numbered(texts: string[]): Trait[] {
    return texts.map((text, place) => {
      const known = (this.known[place] ??= new Map());
      const trait: Trait = known.get(text) ?? { number: this.count++, isOneOfFew: known.size < FEW, played: false };
      known.set(text, trait);
      return trait;
    });
  }

  notePlayed(traits: Trait[]): void {
    for (const trait of traits) trait.played = true;
    for (const pair of pairsOf(traits)) this.pairsPlayed.set(pair, (this.pairsPlayed.get(pair) ?? 0) + 1);
  }

  rankOf(traits: Trait[]): number {
    const unplayed = traits.filter(({ played }) => !played);
    if (unplayed.length > 0) return unplayed.some(({ isOneOfFew }) => isOneOfFew) ? NEW_OF_FEW : NEW_TRAIT;
    const least = pairsOf(traits).reduce((sofar, pair) => Math.min(sofar, this.pairsPlayed.get(pair) ?? 0), Infinity);
    return NEW_PAIR + Math.ceil(Math.log2(least + 1));
  }
}
