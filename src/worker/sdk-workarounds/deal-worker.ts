// Each file in this folder works around a library's internals. For each workaround, test/worker/sdk-workarounds.test.ts
// has a test that fails once the library has changed, and it may no longer be needed.
import type { Payload } from '@temporalio/common';
import proto from '@temporalio/proto';
import { Worker } from '@temporalio/worker';
import { MOVED_ON } from '../../workflows/names.js';

type Activation = Parameters<Worker['handleActivation']>[1];

const RESERVED_PREFIX = '__temporal_';
const label = (payload: Payload, name: string): string => Buffer.from(payload.metadata?.[name] ?? []).toString();

/** Whether it claims to stand for a payload in external storage, which dealwright does not use. */
const isReference = (payload: Payload): boolean =>
  label(payload, 'messageType') === 'temporal.api.sdk.v1.ExternalStorageReference' ||
  Object.keys(payload.metadata ?? {}).some((name) => name.startsWith(RESERVED_PREFIX));

/**
 * The SDK fails a workflow task for ever on a signal with a reserved name or a storage reference, the latter before any
 * converter or interceptor runs. Here those become an unknown name and an unreadable payload, which the deal refuses.
 */
function makeHarmless({ activation: { jobs } }: Activation): void {
  for (const { signalWorkflow: signal, doUpdate: update } of jobs) {
    const sent = signal ?? update;
    if (!sent) continue;
    if (signal?.signalName?.startsWith(RESERVED_PREFIX)) signal.signalName = ` ${signal.signalName}`;
    for (const payload of [...(sent.input ?? []), ...Object.values(sent.headers ?? {})]) {
      if (isReference(payload)) payload.metadata = {};
    }
  }
}

const movedOn = (runId: string): Uint8Array =>
  proto.coresdk.workflow_completion.WorkflowActivationCompletion.encodeDelimited({
    runId,
    failed: { failure: { message: MOVED_ON } },
  }).finish();

/** Overrides the protected `handleActivation`, the only place that sees a workflow task before the SDK acts on it. */
export class DealWorker extends Worker {
  /** Whether the run has closed, or has this many events and no workflow task to come. */
  isStill?: (id: string, runId: string, historyLength: number) => Promise<boolean>;
  /** Runs whose last activation was a replay. */
  private readonly replayed = new Set<string>();

  /**
   * The SDK stops workflow code after five seconds on the clock, and has no public setting for that. On a machine that
   * is short of processors it so stops sound code, and Node.js then aborts the whole process. Any limit also has Node.js
   * start a thread for every call into a workflow. So there is none: the core bounds each step's work.
   */
  protected static override createWorkflowCreator(
    ...[bundle, options, ...rest]: Parameters<(typeof Worker)['createWorkflowCreator']>
  ): ReturnType<(typeof Worker)['createWorkflowCreator']> {
    const unlimited = { isolateExecutionTimeoutMs: undefined as unknown as number };
    return super.createWorkflowCreator(bundle, { ...options, ...unlimited }, ...rest);
  }

  protected override async handleActivation(
    ...[workflow, activation]: Parameters<Worker['handleActivation']>
  ): ReturnType<Worker['handleActivation']> {
    makeHarmless(activation);
    const { runId, jobs, isReplaying, historyLength } = activation.activation;
    const queried = jobs.some((job) => job.queryWorkflow);
    // To answer a query about a run that is not in its cache, the SDK replays the history, and with it any events that
    // no workflow task has taken yet. It gives those the time of the task before, and then keeps the run in its cache.
    // The deal would go on from times that no later replay sees. Failing the query makes the SDK drop the run.
    if (this.replayed.delete(runId) && queried && workflow && this.isStill) {
      const still = await this.isStill(workflow.info.workflowId, runId, historyLength).catch(() => false);
      if (!still) return { state: workflow, output: { close: false, completion: movedOn(runId) } };
    }
    if (isReplaying && !queried && !jobs.some((job) => job.removeFromCache)) this.replayed.add(runId);
    return super.handleActivation(workflow, activation);
  }
}
