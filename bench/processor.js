// Processor time by program, from Linux's /proc.
import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

export function statOf(pid) {
  const [, name, rest] = /\((.*)\) (.*)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = rest.split(' ').map(Number);
  // Its own time and that of its children that have ended, each in and out of the kernel.
  const ticks = fields.slice(11, 15).reduce((sum, one) => sum + one);
  return { pid: Number(pid), name, parent: fields[1], ms: ticks * MS_PER_TICK };
}

/** Milliseconds so far: of this process, and of the servers that it has started. */
function times() {
  const all = readdirSync('/proc').flatMap((pid) => {
    try {
      return /^\d+$/.test(pid) ? [statOf(pid)] : [];
    } catch {
      return [];
    }
  });
  const under = (pid) => all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...under(child.pid)]);
  const started = under(process.pid);
  const total = (program) => started.reduce((sum, { name, ms }) => sum + (name.startsWith(program) ? ms : 0), 0);
  const { user, system } = process.cpuUsage();
  return { Temporal: total('temporal'), Node: (user + system) / 1000, PostgreSQL: total('postgres') };
}

/** Gives a function that says how much each program has used since, divided by `count`. */
export function processorSince(count) {
  const before = times();
  return () => Object.fromEntries(Object.entries(times()).map(([name, ms]) => [name, (ms - before[name]) / count]));
}
