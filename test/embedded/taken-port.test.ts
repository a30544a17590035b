import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Connection } from '@temporalio/client';
import { afterEach, expect, test, vi } from 'vitest';
import { temporalBinary } from '../../src/embedded/temporal-binary.js';
import { startTemporal } from '../../src/embedded/temporal.js';
import { project } from '../cli/harness.js';

afterEach(() => vi.unstubAllEnvs());

/**
 * Runs the real server, but for its first launches gives `option` the port of its frontend. Both pass the server's own
 * check for a free port, and one of them then fails to bind, as when another program is quicker.
 */
async function clashing(option, times) {
  const folder = project({
    temporal: `#!/bin/sh
echo >> "$0.launches"
for word; do [ "$before" = --port ] && port=$word; before=$word; done
[ $(wc -l < "$0.launches") -le ${times} ] && set -- "$@" ${option} "$port"
exec "${await temporalBinary()}" "$@"
`,
  });
  const program = join(folder, 'temporal');
  chmodSync(program, 0o755);
  vi.stubEnv('DEALWRIGHT_TEMPORAL_BIN', program);
  return { folder, launches: () => readFileSync(`${program}.launches`, 'utf8').length };
}

test.each(['--ui-port', '--metrics-port'])('Temporal starts though its %s is taken twice', async (option) => {
  const { folder, launches } = await clashing(option, 2);
  const temporal = await startTemporal({ folder, anyPorts: true });
  try {
    await (await Connection.connect({ address: temporal.address })).close();
    expect(launches()).toBeGreaterThanOrEqual(3);
  } finally {
    await temporal.stop();
  }
});

test('if a port is taken every time, the error says so', async () => {
  const { folder, launches } = await clashing('--ui-port', 99);
  await expect(startTemporal({ folder, anyPorts: true })).rejects.toThrow('address already in use');
  expect(launches()).toBe(5);
});
