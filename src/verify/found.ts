// The faults that a search has noted, each with the shortest way to it so far.
import { isInferred } from '../definition/finding-codes.js';
import type { Evidence, Fault } from './fault.js';
import type { Path } from './path.js';

export interface FaultAndPath {
  fault: Fault;
  path: Path;
}

type Named = Pick<Fault, 'code' | 'process' | 'state' | 'about'>;

const nameOf = ({ code, process, state, about }: Named): string =>
  `${process.definition.processId} ${code} ${about ?? state}`;

export class FoundFaults {
  /** What the runs have shown, which speaks for or against some faults. */
  readonly shown = new Set<Evidence>();
  private readonly byName = new Map<string, FaultAndPath>();

  pathTo(fault: Named): Path | undefined {
    return this.byName.get(nameOf(fault))?.path;
  }

  note(fault: Fault, path: Path): void {
    const earlier = this.byName.get(nameOf(fault));
    const isPlainer = path.length === earlier?.path.length && (fault.harm ?? 0) > (earlier.fault.harm ?? 0);
    if (!earlier || path.length < earlier.path.length || isPlainer) this.byName.set(nameOf(fault), { fault, path });
  }

  /** Those that no other run speaks against, the inferred ones last. */
  standing(searchIsComplete: boolean): FaultAndPath[] {
    const { shown } = this;
    const stands = ({ ifShown, unlessShown, sparedBy, code, process, state }: Fault): boolean =>
      (!ifShown || shown.has(ifShown)) &&
      (!unlessShown || (searchIsComplete && !shown.has(unlessShown))) &&
      // There is one finding for a code and a state, and one that nothing could spare goes first.
      (!sparedBy || (!shown.has(sparedBy) && !this.pathTo({ code, process, state })));
    return [...this.byName.values()]
      .filter(({ fault }) => stands(fault))
      .toSorted((a, b) => Number(isInferred(a.fault.code)) - Number(isInferred(b.fault.code)));
  }
}
