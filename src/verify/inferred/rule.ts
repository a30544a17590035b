// The shape of a rule that holds a run against what its process shows that it means to do.
import type { ActionUse, Deal, JsonObject, MoneyMove } from '../../core/index.js';
import type { Facts } from '../facts.js';
import type { Evidence, Fault } from '../fault.js';
import type { ProcessInfo } from '../process.js';

/** An action of the definition that has succeeded. */
export interface Done {
  action: ActionUse;
  move: MoneyMove | undefined;
  /** The list that it stands in, and its time. */
  list: string;
  at: number;
}

/** One deal, part of the way through what a start, a message or a timer has set going. */
export interface Moment {
  process: ProcessInfo;
  deal: Deal;
  /** As they were when that began, and as they are now. */
  before: Facts;
  facts: Facts;
  /** Absent after a start or a timer. */
  message: { name: string; from: string } | undefined;
  /** What has succeeded since, before whatever a rule is asked about. */
  done: Done[];
}

export type Found = Omit<Fault, 'process' | 'state' | 'place'> & Partial<Pick<Fault, 'place'>>;

/** That some run of this process comes to this end in this way. */
export const atThisEnd = ({ deal, facts }: Moment, how: string): Evidence =>
  `${deal.identity.processId} ${facts.state} ${how}`;

/** Each part is asked when that happens. */
export interface Rule {
  message?(moment: Moment, data: JsonObject): Found | undefined;
  succeeded?(moment: Moment, done: Done): Found | undefined;
  failed?(moment: Moment, action: ActionUse): Found | undefined;
  waits?(moment: Moment): Found | undefined;
  ended?(moment: Moment): Found | undefined;
  /** What this end shows, for the `ifShown` of other runs. */
  shows?(moment: Moment): Evidence | undefined;
}
