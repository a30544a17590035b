// `unpaid-access`: the buyer keeps the item after its payments have stopped, where other paths revoke it.
import { collects } from '../../core/index.js';
import { NAMES } from './names.js';
import type { Moment, Rule } from './rule.js';

const code = 'unpaid-access';

const keepsItem = ({ process, facts }: Moment): boolean => facts.entitled && process.intent.revokesUnrefunded;

const keptAfterRenewals: Rule = {
  ended(moment) {
    const { process, facts, message, done } = moment;
    const { paidDeliveries, declined } = facts.progress;
    if (!keepsItem(moment) || paidDeliveries < 2) return undefined;
    // The last of so many instalments ends a deal too, and the item is then the buyer's.
    const mayCount = process.comparisons.some(({ site, isLookup }) => site.use === 'test' && !isLookup);
    const leaves = !mayCount || NAMES.leaves.test(message?.name ?? '');
    const stopped = declined || (leaves && !done.some(({ action }) => collects(action)));
    if (!stopped) return undefined;
    return { code, message: `The renewals can end in "${facts.state}" with the item never revoked.` };
  },
};

const keptAfterCallingOff: Rule = {
  ended(moment) {
    const { deal, facts } = moment;
    if (deal.end === 'completed' || !keepsItem(moment)) return undefined;
    return { code, message: `The deal can end ${deal.end} in "${facts.state}" with the item never revoked.` };
  },
};

const keptWhileOverdue: Rule = {
  waits(moment) {
    const { process, deal, facts } = moment;
    const { declined, paidFor } = facts.progress;
    if (!keepsItem(moment) || !declined || paidFor || process.intent.awaitsPlatform(facts.state)) return undefined;
    if (deal.timers.some(({ due }) => due !== null)) return undefined;
    const message = `After a declined payment, the buyer can keep the item in "${facts.state}" for ever: no timer is left.`;
    return { code, message };
  },
};

export const ACCESS_RULES = [keptAfterRenewals, keptAfterCallingOff, keptWhileOverdue];
