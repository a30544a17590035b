// A way from a start to a situation.
import type { Move, Picks } from './play.js';

/** The longest run of steps that is left out at once, such as one time round a loop. */
const LONGEST_DETOUR = 4;

export interface Path {
  before: Path | undefined;
  move: Move;
  picks: Picks;
  way: string;
  length: number;
}

export function stepsOf(path: Path): Path[] {
  const steps: Path[] = [];
  for (let step: Path | undefined = path; step; step = step.before) steps.push(step);
  return steps.toReversed();
}

/** The same steps with a run of them left out, the longest runs first. The start stays. */
export function* shorterThan(path: Path): Generator<Path> {
  const steps = stepsOf(path);
  for (let count = LONGEST_DETOUR; count > 0; count -= 1) {
    for (let from = 1; from + count <= steps.length; from += 1)
      yield steps.toSpliced(from, count).reduce((before, step) => ({ ...step, before, length: before.length + 1 }));
  }
}
