// `dead-route`: a message cannot do what it is there for.
import { own, type Route } from '../../core/index.js';
import { planOf } from '../../core/model/plan.js';
import { importanceOf } from '../reads.js';
import { referencesIn } from '../syntax.js';
import { NAMES } from './names.js';
import type { Rule } from './rule.js';

const code = 'dead-route';

const testReadsAbsent: Rule = {
  waits({ process, deal, facts }) {
    const routes = process.intent.stateNamed(facts.state)?.on ?? [];
    for (const { use, rules, ast, source } of process.sites) {
      const route = use === 'if' ? routes.find((one) => one === rules) : undefined;
      if (!route || source.includes('has(')) continue;
      // A key that the definition never writes may be given by a real start, or by an action.
      const [key] = referencesIn(ast)
        .flatMap(({ variable, path }) => (variable === 'data' ? path.slice(0, 1) : []))
        .filter((one) => process.written.has(one) && own(deal.data, one) === undefined);
      if (key === undefined) continue;
      const message = `${route.event} is always refused: its if reads "${key}", which the data does not have.`;
      return { code, message, place: [route, 'if'], unlessShown: route };
    }
    return undefined;
  },
};

const doesOnlyGoOn = ({ actions = [], accepts }: Route): boolean => actions.length === 0 && accepts === undefined;

const answerChangesNothing: Rule = {
  message({ process, facts, message }) {
    const { route } = planOf(process.definition).lists.get(facts.list) ?? {};
    const { balance, authorized } = facts.money;
    if (route?.goToState === undefined || !doesOnlyGoOn(route) || balance + authorized === 0) return undefined;
    if (!NAMES.saysNo.test(message?.name ?? '') || process.reads.anywhere.has('message')) return undefined;
    const opposite = process.intent
      .stateNamed(facts.state)
      ?.on?.find(
        (one) => NAMES.saysYes.test(one.event ?? '') && one.goToState === route.goToState && doesOnlyGoOn(one),
      );
    const same = `${opposite?.event} and ${route.event} do just the same with the money: both only go to "${route.goToState}".`;
    return opposite && { code, message: same, place: [route] };
  },
};

const returnChangesNothing: Rule = {
  message({ process, facts, message }, data) {
    const { route } = planOf(process.definition).lists.get(facts.list) ?? {};
    const asksForMoney = [NAMES.bringsBack, NAMES.refund].some((one) => one.test(message?.name ?? ''));
    if (!route || route.goToState || route.actions?.length || !asksForMoney || facts.money.captured === 0)
      return undefined;
    const { anywhere } = process.reads;
    if (anywhere.has('message') || Object.keys(data).some((key) => importanceOf(anywhere, 'data', key)))
      return undefined;
    return {
      code,
      message: `${route.event} is taken, and does nothing: it has no action and no goToState.`,
      place: [route],
    };
  },
};

export const ROUTE_RULES = [testReadsAbsent, answerChangesNothing, returnChangesNothing];
