// Verifying definition files, for `verify`, `publish` and `dev`.
import { basename, dirname, resolve } from 'node:path';
import type { Config } from '../config/index.js';
import { builtIn, type Definition } from '../core/index.js';
import { actionsOf, messageRulesOf } from '../definition/contents.js';
import { isInferred } from '../definition/finding-codes.js';
import { readDefinition } from '../definition/read/index.js';
import { nestedProcesses } from '../definition/snapshot.js';
import { readScenarios } from '../simulator/scenario-file.js';
import { verify, type Finding, type Verified, type VerifyOptions } from '../verify/index.js';
import { runsOnlyUnder } from '../verify/process.js';
import { readSource, type Source } from './definitions.js';
import { faultOf } from './faults.js';
import { configFor, filesIn, isFolder, isScenarioFile } from './files.js';
import { style, type Lines } from './output.js';

interface DefinitionFile extends Source {
  definition: Definition;
}

export type FileFinding = Omit<Finding, 'replay'> & { file: string };

export type Found = Record<'findings' | 'doubts', FileFinding[]>;

export interface VerifiedFile extends Omit<Verified, keyof Found>, Found {
  /** The file that was played. For a part, it is the one whose process starts it. */
  file: string;
}

type Options = Pick<VerifyOptions, 'seconds' | 'signal'> & {
  config?: string;
  onProgress?(file: string, progress: Parameters<NonNullable<VerifyOptions['onProgress']>>[0]): void;
};

function definitionsAmong(sources: Source[]): DefinitionFile[] {
  return sources.flatMap((source) => {
    if (source.problem || isScenarioFile(source.file, source.text)) return [];
    const { definition } = readDefinition(source.text, { anyName: true });
    return definition ? { ...source, definition } : [];
  });
}

const withoutExtension = (file: string): string => resolve(file).replace(/(\.test)?\.(ya?ml|json)$/i, '');

/** A file's folder, read once. */
class Folder {
  readonly definitions: DefinitionFile[];

  constructor(private readonly sources: Source[]) {
    this.definitions = definitionsAmong(sources);
  }

  scenariosOf({ file }: Source): Source | undefined {
    return this.sources.find(
      (one) => isScenarioFile(one.file, one.text) && withoutExtension(one.file) === withoutExtension(file),
    );
  }

  /** The file itself, or those that start its process, if that cannot run without them. */
  toPlay(named: DefinitionFile, passed: DefinitionFile[] = []): DefinitionFile[] {
    const parents = this.definitions.filter(
      (one) => !passed.includes(one) && runsOnlyUnder(named.definition, one.definition),
    );
    return parents.length > 0 ? parents.flatMap((parent) => this.toPlay(parent, [...passed, parent])) : [named];
  }

  /** The file, and those whose processes it starts, at any depth. */
  withNested(main: DefinitionFile): DefinitionFile[] {
    const all = [main];
    for (const { definition } of all) {
      const wanted = nestedProcesses(definition).filter((id) => !all.some((one) => one.definition.processId === id));
      all.push(...wanted.flatMap((id) => this.definitions.findLast((one) => one.definition.processId === id) ?? []));
    }
    return all;
  }
}

const usesOwnCode = ({ definition }: DefinitionFile): boolean =>
  actionsOf(definition).some(({ use }) => !builtIn(use)) || messageRulesOf(definition).some(({ guard }) => guard);

async function verifyFile(main: DefinitionFile, folder: Folder, options: Options): Promise<VerifiedFile> {
  const files = folder.withNested(main);
  const leftOut: string[] = [];
  const withoutConfig = (error: unknown): Config => {
    if (options.config !== undefined) throw error;
    leftOut.push(`the undos that the configuration declares, since it did not load: ${faultOf(error).message}`);
    return {};
  };
  // Loading the configuration can take longer than the search, so it is left alone if nothing of it is used.
  const config = files.some(usesOwnCode) ? await configFor(main.file, options.config).catch(withoutConfig) : {};
  const beside = folder.scenariosOf(main);
  const read = beside && readScenarios(beside.text, { file: beside.file, config });
  const suite = read?.suite?.definition.processId === main.definition.processId ? read.suite : undefined;
  const verified = await verify(main.text, {
    ...options,
    config,
    processes: [...(suite?.processes ?? []), ...files.slice(1).map(({ text }) => text)],
    scenarios: suite?.scenarios,
    specs: suite?.specs,
    paths: Object.fromEntries(files.map(({ definition, file }) => [definition.processId, `./${basename(file)}`])),
    onProgress: (progress) => options.onProgress?.(main.file, progress),
  });
  if (read && !read.suite)
    leftOut.push(`the starts of ${beside.file}, which has an error: ${read.problems[0]?.message}`);
  verified.explored.leftOut.push(...leftOut);
  verified.explored.complete &&= leftOut.length === 0;
  const fileOf = (id: string): string =>
    files.find(({ definition }) => definition.processId === id)?.file ?? beside?.file ?? main.file;
  const withFile = ({ replay: _replay, ...finding }: Finding): FileFinding => ({
    ...finding,
    file: fileOf(finding.processId),
  });
  return {
    ...verified,
    file: main.file,
    findings: verified.findings.map(withFile),
    doubts: verified.doubts.map(withFile),
  };
}

/** Verifies each valid definition. A finding is given once, however many of them come to it. */
export async function* verifyFiles(sources: Source[], options: Options = {}): AsyncGenerator<VerifiedFile> {
  const folders = new Map<string, Folder>();
  const done = new Set<string>();
  const isNew = (name: string): boolean => done.size < done.add(name).size;
  const isUntold = ({ file, code, state, line }: FileFinding): boolean =>
    isNew(`${resolve(file)} ${code} ${state} ${line}`);
  for (const named of definitionsAmong(sources)) {
    const place = dirname(named.file);
    const folder =
      folders.get(place) ?? new Folder(await Promise.all((isFolder(place) ? filesIn(place) : []).map(readSource)));
    folders.set(place, folder);
    for (const main of folder.toPlay(named).filter(({ file }) => isNew(resolve(file)))) {
      const verified = await verifyFile(main, folder, options);
      yield { ...verified, findings: verified.findings.filter(isUntold), doubts: verified.doubts.filter(isUntold) };
    }
  }
}

export async function foundIn(sources: Source[], signal?: AbortSignal): Promise<Found> {
  const all: Found = { findings: [], doubts: [] };
  for await (const { findings, doubts } of verifyFiles(sources, { signal })) {
    all.findings.push(...findings);
    all.doubts.push(...doubts);
  }
  return all;
}

/** The first line is in the form that editors link. */
export function findingLines({ file, line, column, code, message, story }: FileFinding): Lines {
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  return [
    `${style.bold(place)}: ${isInferred(code) ? style.yellow(`doubt: ${code}`) : style.red(code)}: ${message}`,
    story.map((step, index) => `  ${style.dim(`${index + 1}.`)} ${step}`),
  ];
}
