// `no-deadline`: a wait that was meant to end by itself does not. `../stuck.ts` searches for the way out.
import { isEnd, own, PLATFORM, type Deal } from '../../core/index.js';
import type { ProcessInfo } from '../process.js';
import { isPlatformsOwn } from './intent.js';
import type { Rule } from './rule.js';

/** Whether it is for a party to move the deal on from here, and the platform has not been asked to. */
export function awaitsParty({ intent }: ProcessInfo, deal: Deal): boolean {
  const { on = [], actions = [], transition } = intent.stateNamed(deal.target) ?? {};
  if (isEnd(deal.status) || actions.some(({ use, with: input }) => use === 'notify' && own(input, 'to') === PLATFORM))
    return false;
  const ways = [
    ...on.filter(({ event, goToState }) => event && goToState),
    ...(transition?.waitFor ? [transition.waitFor] : []),
  ];
  return !ways.every(isPlatformsOwn);
}

const endIsCutOff: Rule = {
  waits({ process: { intent }, facts: { state } }) {
    const [cutOff] = intent.cutOff;
    if (!cutOff || state === null || intent.canEndFrom(state)) return undefined;
    const message = `The deal can stay in "${state}" for ever: no path leads from there to an end, and none to "${cutOff.name}".`;
    return { code: 'no-deadline', message, about: 'end' };
  },
};

export const DEADLINE_RULES = [endIsCutOff];
