// A start is acknowledged, and PostgreSQL goes back to before it was made, with no worker having taken it up.
import { afterEach, beforeEach, expect, test } from 'vitest';
import { getSnapshot } from '../../src/store/snapshots.js';
import { uniqueId } from '../support/stack.js';
import { eventually } from '../workflow/stock-client.js';
import { shop, startSite } from './site.js';

let site, id;
beforeEach(async () => {
  site = await startSite();
  id = uniqueId('deal');
});
afterEach(() => site?.stop());

async function expectBought(expected) {
  await site.until(id, { status: 'waiting', ...expected });
  await site.send(id, 'buy', { state: 'paid' });
  await site.expectSound(id);
}

test("a process's first deal begins, though the backup has only the process", async () => {
  const restore = await site.backUpDatabase();
  await site.stopWorker();
  await site.start(id);
  await restore();

  await expectBought({ version: 1 });
  expect(await site.start(id)).toMatchObject({ created: false });
});

test('a deal whose process was published after the backup says so, and begins once that is published again', async () => {
  const later = { ...shop, version: 'from the gap' };
  const restore = await site.backUpDatabase();
  await site.stopWorker();
  await site.service.publish(later);
  await site.start(id);
  await restore();

  await eventually(async () =>
    expect((await site.recover()).faults).toEqual([
      { id, message: expect.stringContaining('has lost the definition of "shop" that it was started on') },
    ]),
  );
  await site.service.publish(later);
  await expectBought({ label: 'from the gap' });
  expect((await site.recover()).faults).toEqual([]);
});

test.each([
  ['the API', (dealId) => site.start(dealId)],
  [
    'Temporal',
    (workflowId) =>
      site.backend.temporal.workflow.start('deal', {
        workflowId,
        taskQueue: site.backend.taskQueue,
        args: [{ definition: shop, buyerId: 'ada' }],
      }),
  ],
])('a start through %s stores its snapshot again, if the processes ran on through the restore', async (_, start) => {
  const restore = await site.dumpDatabase();
  await start(`${id}-before`);
  await site.until(`${id}-before`, { status: 'waiting' });
  await site.send(`${id}-before`, 'note');
  await restore();

  await start(id);
  await expectBought({ version: 1 });
  const [{ snapshot_id: snapshotId }] = await site.query('select snapshot_id from deals where id = $1', [id]);
  expect(await getSnapshot(site.backend.db, snapshotId)).toMatchObject({ version: 1 });
});
