import { watch, type FSWatcher } from 'node:fs';
import type { Client } from '../client/index.js';
import { readSource, type Source } from './definitions.js';
import { faultOf } from './faults.js';
import { filesIn, isFolder, isScenarioFile, PROCESSES } from './files.js';
import { lastPublishedIn } from './last-published.js';
import { aside, isJson, style, tell } from './output.js';
import { draftsOf, outcomeLines, publishDraft, type Draft, type Outcome } from './publishing.js';

/** Editors save in several steps. */
const SETTLE_MS = 150;

/** Verifies what was published, while `dev` goes on serving. A save starts it afresh, with whatever is left to do. */
function backgroundVerifier(): { add(sources: Source[]): void; stop(): void } {
  const pending = new Map<string, Source>();
  let running = new AbortController();
  async function work(signal: AbortSignal): Promise<void> {
    const { findingLines, foundIn } = await import('./verifying.js');
    const { findings, doubts } = await foundIn([...pending.values()], signal);
    if (signal.aborted) return;
    pending.clear();
    (isJson() ? aside : tell)([...findings, ...doubts], (all) => all.map(findingLines));
  }
  return {
    add(sources) {
      if (sources.length === 0) return;
      for (const source of sources) pending.set(source.file, source);
      running.abort();
      const { signal } = (running = new AbortController());
      work(signal).catch((error: unknown) => {
        if (!signal.aborted) aside(faultOf(error).message, (message) => `${style.red('Could not verify:')} ${message}`);
      });
    },
    stop: () => running.abort(),
  };
}

export interface Watching {
  /** What the first round published. */
  outcomes: Outcome[];
  stop(): void;
}

/** Publishes ./processes now, and each file again when it changes. The folder need not exist yet. */
export async function watchProcesses(client: Client, dataFolder: string): Promise<Watching> {
  const last = await lastPublishedIn(dataFolder, client);
  const published = new Map<string, string>();
  const reported = new Map<string, string>();
  const verifier = backgroundVerifier();
  let folder: FSWatcher | undefined;
  let timer: NodeJS.Timeout | undefined;

  async function publishIfChanged(draft: Draft): Promise<Outcome> {
    const { file, processId, hash, errors } = draft;
    if (processId === undefined || hash === undefined || errors.length > 0) return publishDraft(client, draft);
    const { own, latest } = (await last.overtaken(processId, hash)) ?? {};
    const outcome = own
      ? { file, problems: [], processId, version: own.version, latest }
      : await publishDraft(client, draft);
    if (outcome.version) await last.remember(processId, hash);
    return outcome;
  }

  async function round(): Promise<Outcome[]> {
    folder?.close();
    if (!isFolder(PROCESSES)) return [];
    folder = watch(PROCESSES, soon).on('error', soon);
    const sources = await Promise.all(filesIn(PROCESSES).map(readSource));
    const outcomes: Outcome[] = [];
    for (const draft of draftsOf(sources.filter(({ file, text }) => !isScenarioFile(file, text)))) {
      if (published.get(draft.file) === draft.text) continue;
      const outcome = await publishIfChanged(draft);
      if (outcome.version) published.set(draft.file, draft.text);
      else published.delete(draft.file);
      const report = draft.text + JSON.stringify(outcome);
      if (reported.get(draft.file) !== report) (isJson() ? aside : tell)(outcome, outcomeLines);
      reported.set(draft.file, report);
      outcomes.push(outcome);
    }
    verifier.add(sources.filter((source) => outcomes.some(({ file, version }) => file === source.file && version)));
    return outcomes;
  }

  const attempt = (): Promise<Outcome[]> =>
    round().catch((error: unknown) => {
      aside(faultOf(error).message, (message) => `${style.red('Could not publish:')} ${message}`);
      return [];
    });
  let rounds = attempt();
  function soon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => (rounds = rounds.then(attempt)), SETTLE_MS);
  }

  let warned = false;
  const project = watch('.', (_event, name) => {
    if (name === PROCESSES) soon();
    if (warned || !/^dealwright\.config\.m?[jt]s$/.test(name ?? '')) return;
    warned = true;
    aside(name, (file) => style.yellow(`${file} has changed. Restart dev to load it: every deal will carry on.`));
  }).on('error', soon);

  return {
    outcomes: await rounds,
    stop() {
      clearTimeout(timer);
      verifier.stop();
      project.close();
      folder?.close();
    },
  };
}
