import { randomUUID } from 'node:crypto';
import { receiversOf } from '../config/index.js';
import type { Backend } from '../service/backend.js';
import { announceWorker, retireWorker } from '../store/workers.js';
import { startChores, type RunningChores } from './chores.js';

const ANNOUNCE_EVERY = 15_000;

/** Tells the other workers what this one has, before it takes any work and for as long as it runs. */
export async function announcePresence(backend: Backend): Promise<RunningChores> {
  const { config, db, registry } = backend;
  const id = randomUUID();
  const receivers = {
    all: Object.keys(config.endpoints ?? {}),
    fulfilment: receiversOf(config, 'fulfilment'),
    notifications: receiversOf(config, 'notifications'),
    timeline: receiversOf(config, 'timeline'),
  };
  const registered = { actions: registry.specs(), guards: [...registry.guards.keys()] };
  const work = (): Promise<void> => announceWorker(db, id, receivers, registered);
  await work();
  const chores = startChores(backend, [{ what: 'announce this worker', every: ANNOUNCE_EVERY, work }]);
  return { stop: () => chores.stop().then(() => retireWorker(db, id).catch(() => {})) };
}
