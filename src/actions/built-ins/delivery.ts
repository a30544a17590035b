import { deliveryStatus, type ActionCall, type JsonObject, type Result } from '../../core/index.js';
import type { Handlers, Job } from '../job.js';
import type { Grant } from '../services.js';
import { post } from './http.js';
import { invalid, optionalText } from './input.js';

/** Tells the fulfilment endpoint, if there is one. The action has happened once that has agreed. */
async function tell(job: Job, type: string, status: JsonObject): Promise<Result> {
  const { call, services } = job;
  if (services.endpoints.fulfilment === undefined) return { outcome: 'succeeded', data: status };
  const data = { deal: call.deal, sandbox: call.sandbox, with: call.with };
  const result = await post(job, services.endpoints.fulfilment, { type, timestamp: new Date().toISOString(), data });
  return result.outcome === 'succeeded' ? { ...result, data: { ...result.data, ...status } } : result;
}

/** The entitlement that a delivery gives, unless the deal has no buyer or no item. */
export function grantOf(
  { key, sandbox, deal }: Pick<ActionCall, 'key' | 'sandbox' | 'deal'>,
  kind: Grant['kind'],
): Grant | undefined {
  const { id: dealId, buyerId, itemId } = deal;
  return buyerId === null || itemId === null ? undefined : { key, dealId, buyerId, itemId, kind, sandbox };
}

function deliver(kind: Grant['kind']): Handlers {
  return {
    async run(job) {
      const grant = grantOf(job.call, kind);
      if (grant === undefined) throw invalid('a delivery needs a deal with an item and a buyer');
      // Bad input must fail before anything is granted.
      optionalText(job, 'as');
      await job.services.entitlements.grant(grant);
      const result = await tell(job, `${kind}.delivered`, deliveryStatus(kind, job.call.data));
      // After an earlier attempt it may have been delivered, so the entitlement stays until that is settled.
      if (result.outcome === 'failed' && job.attempt === 1) await job.services.entitlements.withdraw(grant.key);
      return result;
    },
  };
}

export const deliverItem = deliver('item');
export const deliverSample = deliver('sample');

export const revokeItem: Handlers = {
  async run(job) {
    // The endpoint first: if it refuses, the action has failed and the entitlement must stand.
    const result = await tell(job, 'item.revoked', deliveryStatus('revoke', job.call.data));
    if (result.outcome === 'succeeded') await job.services.entitlements.revoke(job.call.key, job.call.deal.id);
    return result;
  },
};
