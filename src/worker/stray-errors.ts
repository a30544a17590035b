import { asyncLocalStorage } from '@temporalio/activity';
import { messageOf } from '../actions/attempt.js';
import type { Backend } from '../service/backend.js';
import type { RunningChores } from './chores.js';

const workers = new Set<{ backend: Backend }>();

function onRejection(reason: unknown): void {
  // Node calls this in the context of the promise, so it is known whether an activity made it.
  const activity = asyncLocalStorage.getStore()?.info;
  const [{ backend } = { backend: undefined }] = workers;
  if (activity && backend) {
    const { activityType: action, workflowExecution } = activity;
    backend.logger.error(
      {
        dealId: workflowExecution?.workflowId,
        action,
        cause: backend.registry.redact(messageOf(reason)).slice(0, 500),
      },
      'an action or a guard left a promise that it did not await, and that promise was rejected',
    );
  } else if (process.listenerCount('unhandledRejection') === 1) throw reason;
}

/**
 * Node ends a process at a rejection that nobody handles. If an action caused it, the next worker would try the action
 * and end too, so it is only logged. Any other rejection is treated as it would be without this.
 */
export function containStrayRejections(backend: Backend): RunningChores {
  const worker = { backend };
  if (workers.size === 0) process.on('unhandledRejection', onRejection);
  workers.add(worker);
  return {
    async stop() {
      workers.delete(worker);
      if (workers.size === 0) process.off('unhandledRejection', onRejection);
    },
  };
}
