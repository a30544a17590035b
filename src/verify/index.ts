// Finds the orders of events in which a process loses money or stops. It runs in a browser too.
import { createRegistry } from '../actions/registry.js';
import type { Config } from '../config/index.js';
import { own, type ActionSpec, type Definition } from '../core/index.js';
import { InvalidDefinition } from '../definition/builder.js';
import { isInferred, NEAREST_CODE, type FindingCode } from '../definition/finding-codes.js';
import { readLocated, type LocatedReading } from '../definition/read/index.js';
import { nestedProcesses } from '../definition/snapshot.js';
import { scenarioText } from '../simulator/scenario-text.js';
import type { Scenario } from '../simulator/schema.js';
import { configForTests } from '../simulator/script.js';
import { examplesIn } from './examples.js';
import type { Fault } from './fault.js';
import { retell, type Replay } from './replay.js';
import { Search, type SearchOptions } from './search.js';
import { Subject } from './subject.js';

export type { Replay };

/** How much a modest machine searches in a second. */
const WORK_PER_SECOND = 40_000;

export interface VerifyOptions extends Pick<SearchOptions, 'signal' | 'onProgress'> {
  /** Definitions among which to find those that `runProcess` and `startParts` start. */
  processes?: unknown[];
  /** Your own scenarios. Their starts are played, and their data and scripted results serve as real values. */
  scenarios?: Scenario[];
  /** Only the undos and policies of its actions are used. None of your code runs. */
  config?: Config;
  /** The same, where the configuration is not at hand. */
  specs?: Record<string, ActionSpec>;
  /** About how long to search at most. By default 4, and up to 40 for a large process. */
  seconds?: number;
  /** By process ID, the path by which a finding's scenario names the definition. Without one, it holds the definition. */
  paths?: Record<string, string>;
}

export interface Finding {
  code: FindingCode;
  message: string;
  /** The process and the state in which the fault first shows. */
  processId: string;
  state: string | null;
  /** The place to look at, if that process was given as text. */
  line?: number;
  column?: number;
  /** How it comes about, a line to a step. */
  story: string[];
  /** The text of a scenario file that ends by expecting the bad standing. */
  scenario: string;
  replay: Replay;
}

export interface Verified {
  ok: boolean;
  findings: Finding[];
  /** Runs that look unmeant, by the process's other paths and its names. There are none while it has a finding. */
  doubts: Finding[];
  /** How many more there are that `allow` lists. */
  allowed: number;
  explored: {
    /** How many different situations were reached. */
    states: number;
    /** Whether nothing was left out, for the values that were tried. */
    complete: boolean;
    leftOut: string[];
    /** How often each loop was followed, if some could have gone on. */
    loops?: number;
    /** The states that were never entered. One of a nested process or a part is `PROCESS/STATE`. */
    unreached: string[];
  };
}

type Checked = LocatedReading & { definition: Definition };

function read(source: unknown): Checked {
  const { definition, ...reading } = readLocated(source, { anyName: true });
  if (!definition) throw new InvalidDefinition(reading.problems);
  return { ...reading, definition };
}

/** The process and those that it starts, at any depth, and the names of any that are not there. */
function withNested(main: Checked, others: Checked[]): { readings: Checked[]; missing: string[] } {
  const readings = [main];
  const missing = new Set<string>();
  const has = (id: string) => (reading: Checked) => reading.definition.processId === id;
  for (const { definition } of readings) {
    for (const id of nestedProcesses(definition).filter((one) => !readings.some(has(one)))) {
      const nested = others.findLast(has(id));
      if (nested) readings.push(nested);
      else missing.add(id);
    }
  }
  return { readings, missing: [...missing] };
}

const allows = ({ process, state }: Fault, code: FindingCode | undefined): boolean =>
  (process.definition.allow ?? []).some((one) => one.code === code && (one.state ?? state) === state);

const isAllowed = (fault: Fault): boolean => allows(fault, fault.code);

/** A process that allows a fault is not told of the same thing under an inferred code. */
const isCovered = (fault: Fault): boolean => isInferred(fault.code) && allows(fault, NEAREST_CODE[fault.code]);

/**
 * Plays a definition, given as YAML, JSON or an object, through its orders of messages and timers.
 * It throws `InvalidDefinition`. The same input always gives the same findings.
 */
export async function verify(source: unknown, options: VerifyOptions = {}): Promise<Verified> {
  const main = read(source);
  const { readings, missing } = withNested(main, (options.processes ?? []).map(read));
  const definitions = readings.map(({ definition }) => definition);
  const specs = { ...(options.config && createRegistry(configForTests(options.config)).specs()), ...options.specs };
  const subject = new Subject([main.definition, ...definitions.slice(1)], specs, examplesIn(options.scenarios ?? []));
  const stateCount = definitions.reduce((sum, { states }) => sum + states.length, 0);
  const { seconds = Math.min(40, Math.max(4, stateCount / 5 - 2)) } = options;
  const search = new Search(subject, { ...options, work: seconds * WORK_PER_SECOND });
  for (const id of missing) search.leftOut.add(`the process "${id}", which was not found`);
  await search.run();

  const leftOut = [...search.leftOut];
  const found = search.faults.filter(({ fault }) => !isCovered(fault));
  const wanted = found.filter(({ fault }) => !isAllowed(fault));
  const findings: Finding[] = [];
  const doubts: Finding[] = [];
  for (const { fault, path } of wanted) {
    // One mistake often shows in both ways, so what is only inferred waits until the rest is mended.
    if (isInferred(fault.code) && findings.length > 0) break;
    const { code, message, state, place, process } = fault;
    const retold = await retell(subject, path, `${code}: ${message}`);
    if (!retold) {
      leftOut.push(`a possible ${code} in "${state}", which its scenario did not bring about`);
      continue;
    }
    const { story, replay, file } = retold;
    const [named, ...processes] = definitions.map((one) => own(options.paths, one.processId) ?? { ...one });
    const scenario = scenarioText({
      ...file,
      process: named ?? file.process,
      ...(processes.length > 0 && { processes }),
    });
    const where = readings.find(({ definition }) => definition === process.definition)?.locate(place);
    const { processId } = process.definition;
    (isInferred(code) ? doubts : findings).push({ code, message, processId, state, ...where, story, scenario, replay });
  }

  const unreached = definitions.flatMap(({ processId, states }, index) =>
    states
      .filter(({ name }) => !search.entered.get(processId)?.has(name))
      .map(({ name }) => (index === 0 ? name : `${processId}/${name}`)),
  );
  const explored = {
    states: search.states,
    complete: leftOut.length === 0,
    leftOut,
    ...(search.loopsCut && { loops: subject.repeats }),
    unreached,
  };
  return { ok: findings.length === 0, findings, doubts, allowed: found.length - wanted.length, explored };
}
