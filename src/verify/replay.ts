// Turns a path into a scenario, and proves it by running that in an ordinary simulation.
import { DAY } from '../core/expressions/zones.js';
import { PLATFORM, type ActionSpec, type Json } from '../core/index.js';
import { addressOf } from '../simulator/address.js';
import { exactDuration } from '../actions/test-clocks.js';
import type { InputStep, ScenarioFile, Scripted } from '../simulator/schema.js';
import { Simulation } from '../simulator/simulation.js';
import { NONCE, play, type Move, type Played, type Situation } from './play.js';
import { stepsOf, type Path } from './path.js';
import type { SimulatedStart } from '../simulator/host.js';
import { stepInWords } from './story.js';
import type { Subject } from './subject.js';

/** Give all but `steps` to `simulate`, and each step to its `take`. */
export interface Replay {
  start: SimulatedStart;
  stock: Record<string, number>;
  script: Record<string, Scripted[]>;
  specs: Record<string, ActionSpec>;
  steps: InputStep[];
}

/** In days only where every day has 24 hours. */
function durationOf(millis: number, zone: string): string {
  const days = zone === 'UTC' ? Math.floor(millis / DAY) : 0;
  const rest = millis - days * DAY;
  if (rest % 1000 !== 0) return exactDuration(millis);
  const parts = [
    [Math.floor(rest / 3_600_000), 'H'],
    [Math.floor(rest / 60_000) % 60, 'M'],
    [(rest / 1000) % 60, 'S'],
  ];
  const time = parts.flatMap((part) => (part[0] === 0 ? [] : part)).join('');
  return `P${days > 0 ? `${days}D` : ''}${time && `T${time}`}`;
}

/** Each move with what came of it. A wait in which nothing happened is joined to the next. */
async function playAll(subject: Subject, path: Path): Promise<[Move, Played][]> {
  const all: [Move, Played][] = [];
  let situation: Situation | undefined;
  for (const { move, picks } of stepsOf(path)) {
    const played = await play(subject, situation, move, picks);
    situation = played.after;
    const [last, earlier] = all.at(-1) ?? [];
    if (move.type === 'wait' && last?.type === 'wait' && earlier && !stepInWords(last, earlier).includes('→')) {
      const joined = {
        ...played,
        script: [...earlier.script, ...played.script],
        reserved: [...earlier.reserved, ...played.reserved],
      };
      all[all.length - 1] = [{ type: 'wait', millis: last.millis + move.millis }, joined];
    } else all.push([move, played]);
  }
  return all;
}

function stepOf(move: Move, before: Situation | undefined): InputStep[] {
  const identities = before?.members.map(({ deal }) => deal.identity) ?? [];
  if (move.type === 'wait') return [{ wait: durationOf(move.millis, identities[0]?.zone ?? 'UTC') }];
  if (move.type === 'start') return [];
  const { dealId, name, from, data } = move;
  const address = addressOf(identities, dealId);
  return [
    {
      ...address,
      send: name,
      ...(from !== PLATFORM && { from }),
      ...(Object.keys(data).length > 0 && { data: data as Json }),
    },
  ];
}

function scriptOf(all: Played[]): Replay['script'] {
  const lists = new Map<string, Scripted[]>();
  for (const [name, outcome] of all.flatMap(({ script }) => script))
    if (!lists.get(name)?.push(outcome)) lists.set(name, [outcome]);
  // After its list, an action or a guard does the ordinary thing anyway.
  const trimmed = [...lists].map(
    ([name, list]) => [name, list.slice(0, list.findLastIndex((item) => item !== 'ok' && item !== true) + 1)] as const,
  );
  return Object.fromEntries(trimmed.filter(([, list]) => list.length > 0));
}

export interface Retold {
  story: string[];
  replay: Replay;
  file: ScenarioFile;
}

/** Undefined if the simulation does not come to stand where the search did. */
export async function retell(subject: Subject, path: Path, name: string): Promise<Retold | undefined> {
  const all = await playAll(subject, path);
  const end = all.at(-1)?.[1].after;
  if (!end) return undefined;
  const stock: Replay['stock'] = {};
  for (const [resource, quantity] of all.flatMap(([, { reserved }]) => reserved))
    stock[resource] = (stock[resource] ?? 0) + quantity;
  const setup = { start: end.start, stock, script: scriptOf(all.map(([, played]) => played)), specs: subject.stubs };
  const steps = all.flatMap(([move], index) => stepOf(move, all[index - 1]?.[1].after));

  const [definition, ...processes] = subject.definitions;
  const simulation = await Simulation.start({ ...setup, definition, processes, config: {}, stubs: [], nonce: NONCE });
  for (const step of steps) await simulation.take(step);
  const standing = (
    deals: { status: string; state: string | null; money: object; incident: { kind: string } | null }[],
  ): string =>
    JSON.stringify(deals.map(({ status, state, money, incident }) => [status, state, money, incident?.kind]));
  if (standing(simulation.deals.map(({ view }) => view)) !== standing(end.members.map(({ deal }) => deal)))
    return undefined;
  return {
    story: all.map(([move, played]) => stepInWords(move, played)),
    replay: JSON.parse(JSON.stringify({ ...setup, steps })) as Replay,
    file: simulation.toScenarioFile(name),
  };
}
