// Whether this worker should make an attempt now. One that it turns away does not count, and goes to any worker.
import { activityInfo, ApplicationFailure, heartbeat } from '@temporalio/activity';
import { handlersOf } from '../actions/attempt.js';
import { receiversOf } from '../config/index.js';
import { builtIn, own, type ActionCall } from '../core/index.js';
import { providerFor } from '../payments/choice.js';
import type { Backend } from '../service/backend.js';
import { installationOf } from '../service/installation.js';
import { knownEndpoints } from '../store/workers.js';
import { NOT_REGISTERED, type ActivityMetadata } from '../workflows/protocol.js';

/** Of one action, or for `http` of one endpoint. So however many hang, the worker has slots left for the others. */
export const MOST_AT_ONCE = 200;
const LONGEST_PAUSE = 10_000;

/**
 * Whether an earlier try of this activity may have made an attempt. For as long as every try is turned away, each leaves
 * its number with Temporal. So this is known even when a restored backup has lost the record's count.
 */
export function mayHaveTried(): boolean {
  const { attempt, heartbeatDetails } = activityInfo();
  return attempt > 1 && heartbeatDetails !== attempt - 1;
}

export function turnAway(reason: string, type = 'TurnedAway'): never {
  if (!mayHaveTried()) heartbeat(activityInfo().attempt);
  const pause = Math.min(LONGEST_PAUSE, 100 * 1.5 ** Math.min(activityInfo().attempt, 50));
  throw ApplicationFailure.create({ message: reason.toWellFormed(), type, nextRetryDelay: Math.round(pause) });
}

const endpointOf = ({ action, with: input }: ActionCall): string | undefined =>
  action === 'http' && typeof input['endpoint'] === 'string' ? input['endpoint'] : undefined;

export class Admission {
  private readonly underWay = new Map<string, number>();

  constructor(private readonly backend: Backend) {}

  async admit<T>(call: ActionCall, metadata: ActivityMetadata | undefined, work: () => Promise<T>): Promise<T> {
    const lack = await this.lackFor(call, metadata).catch(() => turnAway('the database does not answer'));
    if (lack !== undefined) turnAway(lack, NOT_REGISTERED);
    const lane = `${call.action} ${endpointOf(call) ?? ''}`;
    const count = (change: number): number => {
      const now = (this.underWay.get(lane) ?? 0) + change;
      if (now === 0) this.underWay.delete(lane);
      else this.underWay.set(lane, now);
      return now;
    };
    try {
      if (count(1) > MOST_AT_ONCE) turnAway(`this worker has ${MOST_AT_ONCE} attempts of ${call.action} under way`);
      return await work();
    } finally {
      count(-1);
    }
  }

  /** What this worker lacks for the call, and another may have. */
  private async lackFor(call: ActionCall, metadata: ActivityMetadata | undefined): Promise<string | undefined> {
    const { registry, config, db } = this.backend;
    if (metadata?.installation && metadata.installation !== (await installationOf(this.backend)).id)
      return 'this worker has another database than the deal';
    if (handlersOf(registry, call.action)?.run === undefined) return `this worker has no action named "${call.action}"`;

    const provider = call.money && providerFor(this.backend.services, call);
    if (typeof provider === 'string') return provider;

    const named = endpointOf(call);
    if (named !== undefined && !own(config.endpoints, named) && (await knownEndpoints(db)).includes(named))
      return `this worker has no endpoint named "${named}"`;
    if (builtIn(call.action)?.delivery === undefined || receiversOf(config, 'fulfilment').length > 0) return undefined;
    const [shop] = await knownEndpoints(db, 'fulfilment');
    return shop && `this worker lacks the fulfilment endpoint "${shop}"`;
  }
}
