import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { commandLine, example, project } from '../cli/harness.js';
import { freshDatabase } from '../support/database.js';

const [ours, other] = [await freshDatabase({ migrated: false }), await freshDatabase()];
const folder = project({
  'dealwright.config.ts': "export default { payments: 'sandbox' };",
  'processes/sale.yaml': example('research-package.yaml'),
});
const env = {
  DATABASE_URL: ours.url,
  TEMPORAL_ADDRESS: process.env.TEST_TEMPORAL_ADDRESS,
  DEALWRIGHT_TASK_QUEUE: randomUUID(),
};
const cli = commandLine(folder, { env });
const id = randomUUID();
afterAll(() => Promise.all([ours.drop(), other.drop()]));

test('a worker refuses a copy of a database that is in use, and a database or a task queue that belongs to another', async () => {
  await cli.json('setup');
  const [server, worker] = await Promise.all([cli.daemon('serve'), cli.daemon('worker')]);
  const api = { env: { DEALWRIGHT_URL: server.url } };
  api.env.DEALWRIGHT_API_KEY = (await cli.json('keys create ops --scope all')).key;
  await cli.json('publish', 0, api);
  await cli.json(`start research-package --buyer ada --id ${id}`, 0, api);
  await expect.poll(async () => (await ours.db.query('select from deals where seq > 0')).rowCount).toBe(1);

  const copy = await freshDatabase({ migrated: false });
  execFileSync('psql', [copy.url], { input: execFileSync('pg_dump', [ours.url]) });
  for (const [command, { url }] of [
    ['worker', copy],
    ['recover', other],
  ])
    expect((await cli.json(command, 1, { env: { DATABASE_URL: url } })).error.message).toMatch(
      /a worker that is running/,
    );
  await copy.drop();
  await Promise.all([server.stop(), worker.stop()]);

  const stranger = { env: { DATABASE_URL: other.url } };
  expect((await cli.json('worker', 1, stranger)).error.message).toMatch(/recorded in another database.*recover/);
  expect((await cli.json('doctor', 1, stranger)).checks).toContainEqual(
    expect.objectContaining({ name: 'binding', status: 'error' }),
  );
  const elsewhere = { env: { DEALWRIGHT_TASK_QUEUE: randomUUID() } };
  expect((await cli.json('setup', 1, elsewhere)).error.message).toMatch(/open deals that are not on.*recover/);
}, 180_000);

test('recover lets an empty database take the place of one that was lost', async () => {
  env.DATABASE_URL = other.url;
  expect(await cli.json('recover', 1)).toMatchObject({ replaced: 'database', needsWorker: true });
  const worker = await cli.daemon('worker');
  const preview = await cli.run('recover --preview');
  expect(preview.stdout).toMatch(new RegExp(`${id} +the record is behind +none +3 .*1 would be mended`, 's'));
  expect(await cli.json('recover')).toMatchObject({ differences: [{ id }], faults: [] });
  expect((await other.db.query('select id, status from deals')).rows).toEqual([{ id, status: 'waiting' }]);
  await worker.stop();
}, 180_000);
