// The tokens that let one party read and answer one deal.
import type { MintedToken, Page, Paging, PartyToken, TokenRequest } from '../contract/shapes.js';
import { idFault, later, own, parseDuration, PLATFORM, type DealView, type Definition } from '../core/index.js';
import { planOf } from '../core/model/plan.js';
import { getEntries, getViews, partiesSince } from '../store/deals.js';
import { addRepeat, addToken, findToken, getToken, listTokens, markTokenRevoked } from '../store/tokens.js';
import type { StoredToken } from '../store/tokens.js';
import type { Backend } from './backend.js';
import { limitOf } from './paging.js';
import type { Party } from './parties.js';
import { recorded, see } from './read.js';
import { noSuch, RequestError, unauthorized } from './request-error.js';
import { digestOf, newSecret, randomId } from './secrets.js';

export const TOKEN_PREFIX = 'dwp_';

type Parties = DealView['parties'];

function rolesIn(definition: Definition, parties: Record<string, string> = {}): string[] {
  const senders = [...planOf(definition).names.values()].flatMap(({ roles }) => [...roles]);
  const named = [
    ...(definition.roles ?? []),
    ...senders,
    ...Object.keys(definition.show ?? {}),
    ...Object.keys(parties),
  ];
  return [...new Set(named)].filter((role) => role !== PLATFORM);
}

function expiryOf(expiresIn: string | number, now: number): number {
  const inSeconds = typeof expiresIn === 'number' || /^\d+$/.test(expiresIn);
  const expiry = inSeconds
    ? now + Math.round(Number(expiresIn) * 1000)
    : parseDuration(expiresIn) && later(now, expiresIn);
  if (expiry !== undefined && expiry > now && expiry <= now + 366 * 86_400_000) return expiry;
  throw new RequestError(
    'invalid',
    'expiresIn must be seconds or an ISO 8601 duration such as P7D, above zero and within the limit of a year',
  );
}

const holderOf = (dealId: string, role: string, parties: Parties): string =>
  digestOf(JSON.stringify([dealId, role, own(parties, role) ?? null]));

const shown = ({ dealId: _dealId, holder: _holder, seq: _seq, ...token }: StoredToken): PartyToken => token;

async function firstHolder({ db }: Backend, { dealId, role }: StoredToken): Promise<string | undefined> {
  const [first] = await getEntries(db, dealId, 0, 1);
  return first?.type === 'started' ? holderOf(dealId, role, first.deal.parties) : undefined;
}

/** Revokes the token if its role has gone to another party since it was made, even if it has come back. */
async function upToDate(
  backend: Backend,
  token: StoredToken,
  view: Pick<DealView, 'seq' | 'parties'>,
): Promise<StoredToken> {
  const { dealId, id, role } = token;
  if (token.revokedAt !== null || view.seq < token.seq) return token;
  const holder = token.holder ?? (await firstHolder(backend, token));
  const since = [view.parties, ...(await partiesSince(backend.db, dealId, token.seq))];
  if (holder === undefined || since.every((parties) => holder === holderOf(dealId, role, parties))) return token;
  return (await markTokenRevoked(backend.db, dealId, id)) ?? token;
}

/** The party that a token's secret stands for. */
export async function partyOfToken(backend: Backend, digest: string): Promise<Party & { expiresAt: number }> {
  const token = await findToken(backend.db, digest);
  if (!token) throw unauthorized('unknown', 'this key or token is not known');
  const { dealId, role, expiresAt } = token;
  const inRecord = (await getViews(backend.db, [dealId])).get(dealId);
  const view = inRecord && inRecord.seq >= token.seq ? inRecord : (await see(backend, dealId)).view;
  const { revokedAt } = await upToDate(backend, token, view);
  if (revokedAt !== null) throw unauthorized('revoked', 'this token was revoked');
  if (expiresAt <= Date.now()) throw unauthorized('expired', 'this token has expired');
  return { dealId, role, partyId: own(view.parties, role) ?? null, expiresAt };
}

/** The first secret is not kept, so a repeat gets another for the same token. */
async function repeat(backend: Backend, asked: StoredToken, view: DealView, digest: string): Promise<StoredToken> {
  const { dealId, id, role } = asked;
  const found = await getToken(backend.db, dealId, id);
  const earlier = found && (await upToDate(backend, found, view));
  if (earlier?.role !== role) throw new RequestError('conflict', `the token "${id}" is for another role`);
  if (earlier.revokedAt !== null || earlier.expiresAt <= Date.now())
    throw new RequestError('conflict', `the token "${id}" was revoked or has expired: choose another id`);
  await addRepeat(backend.db, digest, dealId, id);
  return earlier;
}

export async function createToken(
  backend: Backend,
  dealId: string,
  { role, id = randomId(), expiresIn = 'P7D' }: TokenRequest,
  actor = PLATFORM,
): Promise<Omit<MintedToken, 'url'>> {
  // A URL cannot hold these two as a path segment, so such a token could not be revoked.
  const badId = id === '.' || id === '..' ? 'may not be "." or ".."' : idFault(id);
  if (badId) throw new RequestError('invalid', `a token's id ${badId}`);
  // Not the record, which may still have the party that a `setParty` has just replaced.
  const { snapshot, view } = await see(backend, dealId);
  const roles = rolesIn(snapshot.definition, view.parties);
  if (!roles.includes(role)) {
    const known = roles.length > 0 ? `its roles are ${roles.join(', ')}` : 'it has none';
    throw new RequestError('invalid', `${JSON.stringify(role)} is not a party's role in this deal: ${known}`);
  }
  const createdAt = Date.now();
  const asked: StoredToken = {
    id,
    role,
    createdAt,
    createdBy: actor,
    expiresAt: expiryOf(expiresIn, createdAt),
    revokedAt: null,
    dealId,
    holder: holderOf(dealId, role, view.parties),
    seq: view.seq,
  };
  const secret = newSecret(TOKEN_PREFIX);
  const digest = digestOf(secret);
  const token = (await addToken(backend.db, digest, asked)) ? asked : await repeat(backend, asked, view, digest);
  return { ...shown(token), token: secret };
}

export async function readTokens(backend: Backend, dealId: string, paging: Paging = {}): Promise<Page<PartyToken>> {
  const { view } = await recorded(backend, dealId);
  const { items, nextCursor } = await listTokens(backend.db, dealId, paging.cursor ?? '', limitOf(paging));
  const current = view ? await Promise.all(items.map((token) => upToDate(backend, token, view))) : items;
  return { items: current.map(shown), nextCursor };
}

export async function revokeToken(backend: Backend, dealId: string, id: string): Promise<void> {
  if (idFault(dealId) || idFault(id) || !(await markTokenRevoked(backend.db, dealId, id))) throw noSuch('token', id);
}
