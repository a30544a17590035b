import { expect, test } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { createKey, revokeKey } from '../../src/service/keys.js';
import { sendAsParty } from '../../src/service/parties.js';
import { KEY, useApi } from './world.js';

const JOB = {
  processId: 'job',
  kind: 'machine',
  initialState: 'open',
  states: [
    {
      name: 'open',
      on: [
        { event: 'assign', actions: [{ use: 'setParty', with: { seller: '${ event.to }' } }] },
        { event: 'note', by: ['buyer', 'seller'] },
      ],
    },
  ],
};
const world = useApi([JOB]);
const holding = (apiKey) => createClient({ url: world.url, apiKey, retries: 0 });
const credentialOf = (secret) =>
  holding(secret)
    .me()
    .then(
      () => 'good',
      ({ problem }) => problem.credential,
    );

/** A client whose first answer never arrives, though the server has done the work. */
function losingFirstAnswer() {
  let lost = false;
  async function lossy(url, init) {
    const response = await fetch(url, init);
    if (lost) return response;
    lost = true;
    throw new TypeError('fetch failed');
  }
  return createClient({ url: world.url, apiKey: KEY, fetch: lossy });
}

test('a token that is made or revoked again after a lost answer counts once', async () => {
  const id = await world.start('job');
  const minted = await losingFirstAnswer().createToken(id, { role: 'buyer' });
  const again = await world.client.createToken(id, { role: 'buyer', id: minted.id });
  expect(again).toMatchObject({ createdAt: minted.createdAt, expiresAt: minted.expiresAt });
  expect((await world.client.tokens(id)).items).toHaveLength(1);
  expect([await credentialOf(minted.token), await credentialOf(again.token)]).toEqual(['good', 'good']);
  await expect(world.client.createToken(id, { role: 'seller', id: minted.id })).rejects.toMatchObject({ status: 409 });

  await losingFirstAnswer().revokeToken(id, minted.id);
  expect([await credentialOf(minted.token), await credentialOf(again.token)]).toEqual(['revoked', 'revoked']);
  await expect(world.client.createToken(id, { role: 'buyer', id: minted.id })).rejects.toMatchObject({ status: 409 });
});

test('a start and a publish that are repeated after a lost answer count once', async () => {
  await losingFirstAnswer().start({ processId: 'job', buyerId: 'only-once' });
  expect(await world.client.count({ buyerId: 'only-once' })).toBe(1);

  const draft = (version) => ({ ...JOB, processId: 'edited', version });
  expect(await losingFirstAnswer().publish(draft('mine'), { ifVersion: 0 })).toMatchObject({ version: 1 });
  await world.client.publish(draft('theirs'), { ifVersion: 1 });
  expect(await world.client.publish(draft('mine'), { ifVersion: 0 })).toMatchObject({ version: 1, created: false });
  expect(await world.client.process('edited')).toMatchObject({ version: 2, label: 'theirs' });
});

test('a refusal says what is wrong with the key or the token', async () => {
  const brief = await world.client.createToken(await world.start('job'), { role: 'buyer', expiresIn: 0.001 });
  await expect.poll(() => credentialOf(brief.token)).toBe('expired');
  const { key } = await createKey(world.backend.db, 'short-lived', ['read']);
  await revokeKey(world.backend.db, 'short-lived');
  expect(await Promise.all([key, 'dwp_x', 'dwk_x'].map(credentialOf))).toEqual(['revoked', 'unknown', 'unknown']);
});

test("setParty ends that role's earlier tokens and no others, and lists follow", async () => {
  const id = await world.start('job', { parties: { seller: 'first-seller' } });
  const mint = async (role) => (await world.client.createToken(id, { role })).token;
  const [buyer, seller, ofRelease] = [await mint('buyer'), await mint('seller'), await mint('seller')];
  // As release 0.1.0 stored them.
  const older = `update party_tokens set holder = null, seq = 0 where deal_id = $1
    and (role = 'buyer' or created_at = (select max(created_at) from party_tokens where deal_id = $1))`;
  await world.backend.db.query(older, [id]);
  expect(await credentialOf(ofRelease)).toBe('good');
  const { seq } = await holding(seller).partyDeal(id);
  const held = holding(seller)
    .partyDeal(id, { after: seq, wait: 30 })
    .catch(({ problem }) => problem);

  await world.client.send(id, { name: 'assign', data: { to: 'second-seller' } });
  const next = await mint('seller');
  expect(await held).toMatchObject({ status: 401, credential: 'revoked' });
  await world.settled(id);
  expect(await Promise.all([buyer, seller, ofRelease, next].map(credentialOf))).toEqual([
    'good',
    'revoked',
    'revoked',
    'good',
  ]);
  expect(await world.client.count({ party: 'first-seller' })).toBe(0);
  expect((await world.client.deals({ party: 'second-seller', role: 'seller' })).items).toMatchObject([{ id }]);
});

test('a message that was on its way when its sender lost the role is refused', async () => {
  const id = await world.start('job', { parties: { seller: 'bo' } });
  await world.client.send(id, { name: 'assign', data: { to: 'cy' } });
  const send = (partyId) => sendAsParty(world.backend, { dealId: id, role: 'seller', partyId }, { name: 'note' });
  expect(await send('bo')).toMatchObject({ verdict: 'refused', reason: 'forbidden' });
  expect(await send('cy')).toMatchObject({ verdict: 'applied' });
});

test('a token stays ended when its role comes back to the same party', async () => {
  const id = await world.start('job', { parties: { seller: 'sam' } });
  const { token } = await world.client.createToken(id, { role: 'seller' });
  for (const to of ['pia', 'sam']) await world.client.send(id, { name: 'assign', data: { to } });
  const next = await world.client.createToken(id, { role: 'seller' });
  expect(await Promise.all([token, next.token].map(credentialOf))).toEqual(['revoked', 'good']);
});
