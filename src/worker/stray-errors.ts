import { asyncLocalStorage } from '@temporalio/activity';
import { messageOf } from '../actions/attempt.js';
import type { Backend } from '../service/backend.js';
import type { RunningChores } from './chores.js';

const workers = new Set<{ backend: Backend }>();

/** Logs the error if an activity caused it, and says whether one did. Node keeps the context of the code that failed. */
function isContained(error: unknown, how: string): boolean {
  const activity = asyncLocalStorage.getStore()?.info;
  const [{ backend } = { backend: undefined }] = workers;
  if (!activity || !backend) return false;
  const { activityType: action, workflowExecution } = activity;
  const cause = backend.registry.redact(messageOf(error)).slice(0, 500);
  backend.logger.error({ dealId: workflowExecution?.workflowId, action, cause }, `an action or a guard ${how}`);
  return true;
}

function onRejection(reason: unknown): void {
  if (isContained(reason, 'left a promise that it did not await, and that promise was rejected')) return;
  if (process.listenerCount('unhandledRejection') === 1) throw reason;
}

function onException(error: unknown): void {
  if (isContained(error, 'left a callback behind, and that callback threw')) return;
  if (process.listenerCount('uncaughtException') > 1) return;
  process.off('uncaughtException', onException).nextTick(() => {
    throw error;
  });
}

/**
 * Node ends a process at an error that nobody handles. If an action caused it, the next worker would try the action
 * and end too, so it is only logged. Any other error is treated as it would be without this.
 */
export function containStrayErrors(backend: Backend): RunningChores {
  const worker = { backend };
  if (workers.size === 0) process.on('unhandledRejection', onRejection).on('uncaughtException', onException);
  workers.add(worker);
  return {
    async stop() {
      workers.delete(worker);
      if (workers.size === 0) process.off('unhandledRejection', onRejection).off('uncaughtException', onException);
    },
  };
}
