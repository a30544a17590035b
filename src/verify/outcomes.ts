// The ways in which a call can come out, each as the entry of a script that makes a scenario go the same way.
import { builtIn, isPayment, own, type ActionUse, type Call } from '../core/index.js';
import { planOf } from '../core/model/plan.js';
import type { Member } from '../simulator/family.js';
import type { Scripted } from '../simulator/schema.js';
import { combinations, expectedKeys, untypedFields } from './messages.js';
import type { Subject } from './subject.js';

const MOST_RESULTS = 8;

/** The action of a list that the deal has called, if the call is not an undo or the like. */
function useOf({ snapshot, deal }: Member): ActionUse | undefined {
  const execution = deal.tasks.at(-1);
  if (!deal.list || execution?.purpose !== 'action') return undefined;
  // Once some of its money has moved, a failure is meant to call a person, whatever the `onError`.
  if (execution.partlyMoved) return undefined;
  return planOf(snapshot.definition).lists.get(deal.list.id)?.actions[execution.index ?? -1];
}

function canFail(use: ActionUse): boolean {
  const spec = builtIn(use.use);
  // A nested deal fails by its own steps, which are played too.
  if (use.use === 'runProcess') return false;
  if (isPayment(use) || spec?.stock === 'reserve' || use.onError !== undefined) return true;
  return use.optional === true && !spec;
}

/** A stub gives what the user's scenarios script for it, and whatever else the process expects from outside. */
function resultsOf(subject: Subject, member: Member, action: string, keys: string[]): Scripted[] {
  const process = subject.processOf(member);
  const sender = { process, member, trusted: true, examples: subject.examples.values };
  const scripted = subject.examples.results.get(action) ?? [];
  const madeUp = combinations(sender, untypedFields(process, keys)).slice(0, MOST_RESULTS);
  const [ordinary] = madeUp;
  const [first] = scripted;
  return [
    ...scripted.map((result) => ({ ...result, data: { ...ordinary, ...result.data } })),
    ...(first && keys.length === 0 ? [] : madeUp.map((data) => ({ ...first, data: { ...first?.data, ...data } }))),
  ];
}

/** The first is the ordinary one. */
export function outcomesOf(subject: Subject, member: Member, call: Call): Scripted[] {
  if (call.kind === 'guard') return [true, false];
  const { action } = call;
  const use = useOf(member);
  const spec = builtIn(action);
  const as = own(call.with, 'as');
  const answered = action === 'http' || action === 'startWorkflow' || spec?.delivery !== undefined;
  let successes: Scripted[] = ['ok'];
  if (own(subject.stubs, action) && use) {
    const keys = expectedKeys({ process: subject.processOf(member), member }, [member.deal.target, nextState(member)]);
    if (keys.length > 0 || subject.examples.results.has(action)) successes = resultsOf(subject, member, action, keys);
  } else if (answered && typeof as === 'string') successes = resultsOf(subject, member, action, [as]);
  else if (action === 'startWorkflow') successes = [{}];
  return [
    ...(successes.length > 0 ? successes : (['ok'] as const)),
    ...(use && canFail(use) ? (['fail'] as const) : []),
  ];
}

function nextState({ snapshot, deal }: Member): string | undefined {
  return planOf(snapshot.definition).lists.get(deal.list?.id ?? '')?.route?.goToState;
}
