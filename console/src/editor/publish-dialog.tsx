import type { ReactNode } from 'react';
import { ApiError } from '../../../src/client/index.js';
import type { Definition } from '../../../src/core/index.js';
import { hashOf } from '../../../src/definition/hash.js';
import { Differences } from '../processes/differences.js';
import { Failed } from '../requests/failed.js';
import { useRequest } from '../requests/request.js';
import { useProcess } from '../shell/reads.js';
import { api } from '../shell/session.js';
import { Dialog } from '../ui/dialog.js';
import { Awaited, Notice } from '../ui/notices.js';
import { counted } from '../ui/words.js';

interface Props {
  text: string;
  definition: Definition;
  warnings: number;
  findings: number;
  /** The version that the text was written against: 0 if the process should be new. */
  base: number;
  /** Someone else's version stands in the way. */
  onBehind(latest: number): void;
  onPublished(): void;
  onClose(): void;
}

/** Gives the latest version, and whether that now holds this very text, comments included. */
async function publish(text: string, processId: string, base: number): Promise<{ version: number; ours: boolean }> {
  try {
    const { version, created } = await api().publish(text, { ifVersion: base });
    return { version, ours: created || (await api().process(processId, version)).source === text };
  } catch (error) {
    const version = error instanceof ApiError ? error.problem.latestVersion : undefined;
    if (!version) throw error;
    return { version, ours: false };
  }
}

export function PublishDialog(props: Props): ReactNode {
  const { text, definition, warnings, findings, base, onClose } = props;
  const { processId } = definition;
  const before = useProcess(base === 0 ? undefined : processId, base);
  const request = useRequest(
    `publish ${processId}`,
    () => publish(text, processId, base),
    ({ version, ours }) => (ours ? props.onPublished() : base > 0 && props.onBehind(version)),
  );
  const unchanged = before.data?.hash === hashOf(definition);
  const taken = base === 0 && request.result?.ours === false;
  const counts = [warnings > 0 && counted(warnings, 'warning'), findings > 0 && counted(findings, 'finding')];
  return (
    <Dialog title={`Publish ${processId}`} onClose={onClose}>
      {unchanged ? (
        <Notice tone="amber" title="Nothing to publish.">
          This defines the same process as v{base}, and comments or layout alone make no version. Your draft is kept,
          and they go out with your next change.
        </Notice>
      ) : (
        <>
          <p className="muted">
            {base === 0
              ? 'This is a new process.'
              : `These are the changes from v${base}. Running deals stay on the version that they have.`}
          </p>
          {before.data && <Differences before={before.data.definition} after={definition} />}
          {base > 0 && !before.data && <Awaited what={`v${base}`} query={before} />}
          {warnings + findings > 0 && (
            <Notice tone="amber" title={`${counts.filter(Boolean).join(' and ')}.`}>
              The editor lists them. They do not stop publishing.
            </Notice>
          )}
        </>
      )}
      {taken && (
        <Notice tone="red" title="Not published, and nothing was overwritten.">
          A process named {processId} already exists. Choose another processId, or edit that process.
        </Notice>
      )}
      <Failed request={request} refused="Not published:" />
      <div className="buttons">
        <button className="button" onClick={onClose}>
          Keep editing
        </button>
        {!unchanged && !taken && (
          <button
            className="button primary"
            disabled={request.busy || (base > 0 && !before.data)}
            onClick={() => request.send(undefined)}
          >
            Publish as v{base + 1}
          </button>
        )}
      </div>
    </Dialog>
  );
}
