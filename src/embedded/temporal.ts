import { spawn } from 'node:child_process';
import { appendFileSync, closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { SEARCH_ATTRIBUTES } from '../workflows/names.js';
import { endOrphan, tether } from './orphans.js';
import type { EmbeddedServer } from './server.js';
import { freePorts, LOOPBACK } from './ports.js';
import { temporalBinary } from './temporal-binary.js';

export interface TemporalOptions {
  /** Where its database, log and process ID go. The caller holds this folder's lock. */
  folder: string;
  /** Its data goes when it stops, so it syncs nothing and has no Web UI. */
  throwAway?: boolean;
  /** Use any free ports, and not Temporal's usual ones. */
  anyPorts?: boolean;
  progress?: (text: string) => void;
  /** Called once the server has been set going. */
  meanwhile?: () => void;
}

export interface EmbeddedTemporal extends EmbeddedServer {
  address: string;
  uiUrl?: string;
}

/** temporal/dynamic-config.yaml has the same for a self-hosted server. */
const TUNING = [
  'system.enableActivityEagerExecution=true',
  'history.transferProcessorMaxPollRPS=1000',
  'matching.numTaskqueueReadPartitions=1',
  'matching.numTaskqueueWritePartitions=1',
].flatMap((value) => ['--dynamic-config-value', value]);

/** Another program can take a port between its being found free and the server's binding it. */
const PORT_TAKEN = /address already in use/;
const LAUNCHES = 5;

/** Settings meant for another server, such as an API key, must not reach this one. */
function environment(): NodeJS.ProcessEnv {
  const others = Object.entries(process.env).filter(([name]) => !name.startsWith('TEMPORAL_'));
  // Collecting garbage less often saves the server an eighth of its time.
  return { GOGC: '400', GOMEMLIMIT: '1GiB', ...Object.fromEntries(others), TEMPORAL_VERSION_CHECK_DISABLED: '1' };
}

async function launch(options: TemporalOptions): Promise<EmbeddedTemporal> {
  const { folder, throwAway, anyPorts = throwAway } = options;
  const database = join(folder, 'temporal.db');
  const pidFile = join(folder, 'temporal.pid');
  const logFile = join(folder, 'temporal.log');
  const unfinished = join(folder, 'temporal.new');
  const [binary] = await Promise.all([temporalBinary(options.progress), endOrphan(pidFile, database)]);
  const [port, uiPort] = await freePorts(...(anyPorts ? [0, 0] : [7233, 8233]));

  // Temporal creates its tables only when the file is new. One whose first start was cut short holds no deal.
  if (existsSync(unfinished)) for (const end of ['', '-wal', '-shm']) rmSync(database + end, { force: true });
  if (!existsSync(database)) writeFileSync(unfinished, '');

  const args = [
    ...`server start-dev --ip ${LOOPBACK} --port ${port} --log-level error --disable-config-file`.split(' '),
    ...(throwAway ? ['--headless'] : ['--ui-port', String(uiPort)]),
    '--db-filename',
    database,
    ...['journal_mode=WAL', `synchronous=${throwAway ? 'OFF' : 'FULL'}`].flatMap((pragma) => [
      '--sqlite-pragma',
      pragma,
    ]),
    ...Object.entries(SEARCH_ATTRIBUTES).flatMap(([name, type]) => ['--search-attribute', `${name}=${type}`]),
    ...TUNING,
    // Temporal deletes an erased deal's history only after this checkpoint, which comes every 30 seconds by default.
    '--dynamic-config-value=history.transferProcessorUpdateAckInterval="2s"',
    // Otherwise every retry waits about a second, however short its delay.
    ...(throwAway ? ['--dynamic-config-value', 'history.timerProcessorMaxTimeShift="10ms"'] : []),
  ];
  writeFileSync(logFile, '');
  const log = openSync(logFile, 'a');
  // In a process group of its own, so that Ctrl-C lets the worker finish before the server goes.
  const child = spawn(binary, args, { detached: true, env: environment(), stdio: ['ignore', 'pipe', log] });
  closeSync(log);
  if (child.pid !== undefined) {
    writeFileSync(pidFile, String(child.pid));
    tether(child);
  }

  let stopping = false;
  const ended = new Promise<string>((resolve) => {
    child.once('error', (error) => resolve(error.message));
    child.once('close', (status, signal) => resolve(signal ?? `exit status ${status}`));
  });
  const died = new Promise<Error>((resolve) => {
    void ended.then((how) => {
      rmSync(pidFile, { force: true });
      if (stopping) return;
      const lines = existsSync(logFile) ? readFileSync(logFile, 'utf8').trim().split('\n') : [];
      const cause = lines.find((line) => PORT_TAKEN.test(line)) ?? lines.at(-1) ?? '';
      resolve(new Error(`The embedded Temporal server stopped (${how}). Its log is ${logFile}\n${cause}`.trim()));
    });
  });
  const ready = new Promise<undefined>((resolve) => {
    createInterface(child.stdout!).on('line', (line) => {
      // It prints its addresses once the search attributes are registered.
      if (line.endsWith(`:${port}`)) resolve(undefined);
      // The Web UI logs here, and not to standard error.
      else if (line.startsWith('{')) appendFileSync(logFile, `${line}\n`);
    });
  });
  options.meanwhile?.();
  const fault = await Promise.race([ready, died]);
  if (fault) throw fault;
  rmSync(unfinished, { force: true });

  return {
    address: `${LOOPBACK}:${port}`,
    uiUrl: throwAway ? undefined : `http://${LOOPBACK}:${uiPort}`,
    died,
    async stop() {
      stopping = true;
      child.kill(throwAway ? 'SIGKILL' : 'SIGTERM');
      const impatience = setTimeout(() => child.kill('SIGKILL'), 3000);
      await ended;
      clearTimeout(impatience);
    },
  };
}

/** Starts Temporal's dev server. It has no authentication, so it listens on loopback only. */
export async function startTemporal(options: TemporalOptions): Promise<EmbeddedTemporal> {
  for (let launches = 1; ; launches++) {
    try {
      return await launch(options);
    } catch (error) {
      if (launches === LAUNCHES || !PORT_TAKEN.test((error as Error).message)) throw error;
    }
  }
}
