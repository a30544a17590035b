/** The rules that a new deal starts under. A release that changes what the core decides raises this number. */
export const RULES = 2;

/**
 * Every change in what the core decides, with the first rules that have it. A workflow's history must replay as it
 * first ran, so the core asks `follows` at each of these places. A row and its branches can go once no history under
 * the earlier rules is left to replay. What no earlier definition or input could ask for needs no row.
 */
const CHANGES = {
  /** A busy deal holds a party's message, and the platform's inbox has room for 1,000. */
  heldPartyMessages: 2,
  /** A guard that cannot answer is asked again. */
  guardsAskedAgain: 2,
  /** The timeline keeps only an excerpt of a message until it is applied, and lists only so many refusals. */
  boundedRefusals: 2,
  /** When an `every` period changes, the due time that was set stands. */
  keptDueTimes: 2,
  /** The accessors of `timestamp()` never read the worker's zone. */
  portableTimestamps: 2,
  /** A `price`, a `currency` or a party's ID that cannot be used is refused on arrival. */
  checkedOnArrival: 2,
  /** A route that fails back to its own state puts the data back. */
  restoredData: 2,
  /** Stock that a list releases stays the deal's until the list is over. */
  deferredReleases: 2,
  /** Money that is left at a cancelled or failed end opens an incident. */
  moneyLeft: 2,
  /** A money action's amount is fixed once part of it has moved. */
  fixedAmounts: 2,
  /** `run` and `chargeback` are refused when the ledger cannot take them, and `settle` does all that the action would. */
  checkedOperations: 2,
  /** An idempotency key names its action, and counts only that action's executions. */
  namedKeys: 2,
  /** A payment says whether it saves the method, and whether the buyer is there. */
  savedMethods: 2,
  /** A payment that is still on its way is polled for as long as it takes. */
  patientPayments: 2,
  /** What will tell of its outcome by itself is polled only a few times a day. */
  seldomPolls: 2,
  /** A nested deal that refuses to be called off opens an incident on its parent. */
  refusedAborts: 2,
  /** `abort` also calls off an action that is running, waits for a worker or is being tried again. */
  runningCalledOff: 2,
  /** An action waits for room in its group in a queue, and not on a timer. */
  queuedForRoom: 2,
  /** What a signal leads to is recorded by a local activity. */
  signalsRecordedLocally: 2,
  /** A deal begins by Temporal's clock when that of the server which took its start is far off. */
  temporalsClock: 2,
  /** A run that goes on after its final write says so in its memo. */
  goingOnIsMarked: 2,
} as const;

export function follows(deal: { rules: number }, change: keyof typeof CHANGES): boolean {
  return deal.rules >= CHANGES[change];
}
