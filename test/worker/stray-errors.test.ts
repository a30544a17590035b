import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { commandLine, project } from '../cli/harness.js';
import { freshDatabase } from '../support/database.js';

const database = await freshDatabase({ migrated: false });
afterAll(database.drop);
const folder = project({
  'dealwright.config.ts': `
    const fail = (why) => { throw new Error(why); };
    export default {
      actions: {
        rejects: () => void Promise.reject(new Error('nobody awaits this')),
        throws: () => void setTimeout(fail, 0, 'nobody catches this'),
        waits: () => new Promise((resolve) => setTimeout(resolve, 200)),
      },
    };
    process.on('SIGUSR2', () => fail('no action caused this'));`,
  'processes/careless.yaml': `
processId: careless
kind: machine
initialState: working
states: [{ name: working, actions: [rejects, throws, waits] }]`,
});
const env = {
  DATABASE_URL: database.url,
  TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS,
  DEALWRIGHT_TASK_QUEUE: randomUUID(),
};
const cli = commandLine(folder, { env });

test('a worker outlives what an action leaves behind, and still ends at any other stray error', async () => {
  await cli.json('setup');
  const [server, worker] = await Promise.all([cli.daemon('serve'), cli.daemon('worker')]);
  const { key } = await cli.json('keys create ops --scope all');
  const api = { env: { DEALWRIGHT_URL: server.url, DEALWRIGHT_API_KEY: key } };
  await cli.json('publish', 0, api);
  await cli.json(`start careless --id ${randomUUID()}`, 0, api);
  await expect
    .poll(async () => (await database.db.query('select status from deals')).rows)
    .toEqual([{ status: 'completed' }]);
  expect(worker.stderr).toMatch(/nobody awaits this.*nobody catches this/s);

  expect(await worker.stop('SIGUSR2')).toBe(1);
  expect(worker.stderr).toContain('no action caused this');
  await server.stop();
}, 180_000);
