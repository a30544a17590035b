// A way from a start to a situation.
import type { Option } from './moves.js';
import type { Picks } from './play.js';

/** The most steps that one time round a loop is taken to have. */
const LONGEST_LOOP = 6;

export interface Path extends Option {
  before: Path | undefined;
  picks: Picks;
  length: number;
  /** The states that the deals are in after it. */
  states: string;
}

export function stepsOf(path: Path): Path[] {
  const steps: Path[] = [];
  for (let step: Path | undefined = path; step; step = step.before) steps.push(step);
  return steps.toReversed();
}

/** The same steps with a run of them left out, the longest runs first. The start stays. */
export function* shorterThan(path: Path): Generator<Path> {
  const steps = stepsOf(path);
  for (let count = LONGEST_LOOP; count > 0; count -= 1) {
    for (let from = 1; from + count <= steps.length; from += 1)
      yield steps.toSpliced(from, count).reduce((before, step) => ({ ...step, before, length: before.length + 1 }));
  }
}

export function timesTaken(path: Path | undefined, way: string): number {
  let taken = 0;
  for (let step = path; step; step = step.before) if (step.way === way) taken += 1;
  return taken;
}

/** Each run of last steps that has come back to the states in which it began. */
export function loopsEnding(path: Path): Path[][] {
  const last = stepsOf(path).slice(-LONGEST_LOOP - 1);
  return last.slice(0, -1).flatMap(({ states }, index) => (states === path.states ? [last.slice(index + 1)] : []));
}
