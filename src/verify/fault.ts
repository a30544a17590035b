// A fault as the search notes it, before it is proved and told.
import type { ActionUse, Route } from '../core/index.js';
import { planOf } from '../core/model/plan.js';
import type { FindingCode } from '../definition/finding-codes.js';
import type { Place } from '../definition/problem.js';
import type { ProcessInfo } from './process.js';

export interface Fault {
  code: FindingCode;
  process: ProcessInfo;
  state: string | null;
  message: string;
  /** The part of the definition to look at. */
  place: Place;
  /** What it is about, such as a promise, where there is one finding for that and not one for each state. */
  about?: string;
  /** Of two ways that are equally short, the one with more makes the plainer story. */
  harm?: number;
  /** It is a fault only if some run shows this. */
  ifShown?: Evidence;
  /** It is a fault only if the search is complete, and no run shows this. */
  unlessShown?: Evidence;
  /** It is a fault only if no run shows this, in a search that need not be complete. */
  sparedBy?: Evidence;
}

/** Something that a run can show: an action that moves money, a route that is taken, a process that has
 * deadlines, or what a rule says in its own words. */
export type Evidence = ActionUse | Route | ProcessInfo | string;

export interface Report {
  faults: Fault[];
  shown: Evidence[];
  /** Where the search could not go on, in words. */
  leftOut: string[];
}

export function placeOfState({ definition }: ProcessInfo, name: string | null): Place {
  return [planOf(definition).states.get(name ?? '')?.state ?? definition, 'name'];
}
