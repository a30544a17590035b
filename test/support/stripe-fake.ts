import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { StripeAccount } from './stripe-account.js';
import { StripeRefusal } from './stripe-objects.js';

const SECRET_KEY = 'sk_test_fake';
/** A valid key of an account that has none of the first one's objects. */
export const OTHER_ACCOUNT_KEY = 'sk_test_other';
export const LIVE_KEY = 'sk_live_fake';
const WEBHOOK_SECRET = 'whsec_fake';

/** Stripe's forms nest with brackets: `metadata[key]=value`. */
function parseForm(form) {
  const params = {};
  for (const [name, value] of new URLSearchParams(form)) {
    const path = name.replaceAll(']', '').split('[');
    path.slice(0, -1).reduce((object, key) => (object[key] ??= {}), params)[path.at(-1)] = value;
  }
  return params;
}

function expanded(account, object, { expand = {} }) {
  const copy = structuredClone(object);
  const follow = (at, [field, ...rest]) => {
    if (!field || !at?.[field]) return;
    if (typeof at[field] === 'string') at[field] = structuredClone(account.objects.get(at[field]));
    for (const next of [at[field]].flat()) follow(next, rest);
  };
  for (const path of Object.values(expand)) follow(copy, path.split('.'));
  return copy;
}

/** Newest first, and in short pages so that a client must turn them. */
function page(items, { starting_after: after }) {
  const newest = items.toReversed();
  const rest = newest.slice(newest.findIndex(({ id }) => id === after) + 1);
  return { object: 'list', data: rest.slice(0, 3), has_more: rest.length > 3 };
}

function route(account, method, path, params) {
  const [resource, id, verb] = path.split('/').slice(2);
  const read = (object) => account.get(id, object);
  const list = (object, ...fields) => {
    const { gte = 0, lt = Infinity } = params.created ?? {};
    const where = Object.fromEntries(fields.filter((field) => field in params).map((field) => [field, params[field]]));
    return page(
      account.all(object, where).filter(({ created }) => created >= gte && created < lt),
      params,
    );
  };
  /** Only for one value of the metadata. */
  const search = (object) => {
    const [, name, value] = /^metadata\['(\w+)'\]:'([^']*)'$/.exec(params.query);
    const data = account.all(object, {}).filter(({ metadata }) => metadata[name] === value);
    return { object: 'search_result', data, has_more: false };
  };
  const routes = {
    'GET account': () => ({
      id: 'acct_platform',
      charges_enabled: account.activated,
      default_currency: account.settlesIn ?? 'usd',
      settings: { payouts: { schedule: { interval: account.payoutInterval } } },
    }),
    'GET balance_transactions': () => list('balance_transaction'),
    'POST customers': () => Object.assign(account.addCustomer(), params),
    'GET customers': () => list('customer'),
    'GET payment_methods/:id': () => account.method(id),
    'POST payment_methods/:id/attach': () => account.attach(id, params),
    'GET payment_intents': () => list('payment_intent'),
    'GET charges': () => list('charge', 'transfer_group'),
    'GET disputes': () => list('dispute', 'payment_intent'),
    'GET transfers/:id': () => read('transfer'),
    'GET customers/:id': () => read('customer'),
    'POST payment_intents': () => account.createIntent(params),
    'GET payment_intents/:id': () => (id === 'search' ? search('payment_intent') : read('payment_intent')),
    'POST payment_intents/:id/confirm': () => account.confirm(id, params),
    'POST payment_intents/:id/capture': () => account.capture(id, params),
    'POST payment_intents/:id/cancel': () => account.cancel(id),
    'POST refunds': () => account.refund(params),
    'GET refunds': () => list('refund', 'payment_intent'),
    'GET refunds/:id': () => read('refund'),
    'GET disputes/:id': () => read('dispute'),
    'POST transfers': () => account.transfer(params),
    'GET transfers': () => list('transfer', 'transfer_group'),
    'POST transfers/:id/reversals': () => account.reverse(id, params),
    'GET transfers/:id/reversals': () => page(account.all('transfer_reversal', { transfer: id }), params),
    'GET events': () => {
      const wanted = ({ type, created }) =>
        Object.values(params.types ?? [type]).includes(type) && created >= (params.created?.gte ?? 0);
      return page(account.all('event').filter(wanted), params);
    },
  };
  const handler = routes[`${method} ${[resource, id && ':id', verb].filter(Boolean).join('/')}`];
  try {
    return handler
      ? [200, expanded(account, handler(), params)]
      : problem(404, 'invalid_request_error', 'Unrecognized request URL');
  } catch (error) {
    if (!(error instanceof StripeRefusal)) throw error;
    return [error.status, { error: structuredClone(error.body) }];
  }
}

const problem = (status, type, message, code) => [status, { error: { type, message, code } }];

/** Refused before the idempotency layer, so never cached. */
const TURNED_AWAY = {
  401: problem(401, 'invalid_request_error', 'Invalid API Key provided: sk_test_****fake'),
  403: problem(403, 'invalid_request_error', 'The provided key does not have the required permissions.'),
  409: problem(409, 'idempotency_error', 'Another request with this key is in progress.', 'idempotency_key_in_use'),
  429: problem(429, 'invalid_request_error', 'Too many requests.', 'rate_limit'),
};
const BROKEN = problem(500, 'api_error', 'An unknown error occurred.');

/**
 * A stateful Stripe on loopback, for the real client. A fault is one of:
 * - 401, 403, 409, 429: turned away. `'500'`: fails with no effect, and `'500-after'` with one. Both are cached.
 * - `'500-late'`: fails, and is carried out at `completeLate()`, as /error-low-level says that it may be.
 * - `'lost'`: carried out, but a proxy loses the reply. `'reset'`: the same, and the connection is cut.
 * - `{ before, after }`: functions that are awaited before the request is carried out, and before its reply.
 */
export async function startStripeFake() {
  const account = new StripeAccount();
  const accounts = {
    [`Bearer ${SECRET_KEY}`]: account,
    [`Bearer ${LIVE_KEY}`]: account,
    [`Bearer ${OTHER_ACCOUNT_KEY}`]: new StripeAccount(),
  };
  const late = [];
  const keys = new Map();
  const queued = [];
  const requests = [];

  async function answer(asked, { method, path, params, key }, fault) {
    if (typeof fault === 'number') return TURNED_AWAY[fault];
    const fingerprint = JSON.stringify([path, params]);
    const earlier = keys.get(key);
    if (earlier && earlier.fingerprint !== fingerprint) {
      return problem(
        400,
        'idempotency_error',
        'A key can only be used with the parameters that it was first used with.',
      );
    }
    if (earlier) return earlier.reply ?? TURNED_AWAY[409];
    const memory = { fingerprint };
    if (key) keys.set(key, memory);
    await fault?.before?.();
    if (fault === '500-late') late.push(() => route(asked, method, path, params));
    const reply = fault === '500' || fault === '500-late' ? BROKEN : route(asked, method, path, params);
    return (memory.reply = fault === '500-after' ? BROKEN : reply);
  }

  const server = createServer(async (incoming, response) => {
    const { pathname: path, search } = new URL(incoming.url, 'http://fake');
    const { method, headers } = incoming;
    const body = await text(incoming).catch(() => undefined);
    if (body === undefined) return;
    const params = parseForm(method === 'GET' ? search : body);
    const request = { method, path, params, key: method === 'POST' ? headers['idempotency-key'] : undefined };
    requests.push(request);
    const index = queued.findIndex(({ pattern }) => pattern.test(`${method} ${path}`));
    const fault = index >= 0 ? queued.splice(index, 1)[0].fault : fake.faultOf(request);
    const asked = accounts[headers.authorization];
    const [status, reply] = await answer(asked, request, asked ? fault : 401);
    await fault?.after?.();
    if (fault === 'reset') response.destroy();
    else if (fault === 'lost') response.writeHead(504).end('Gateway Timeout');
    else response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const fake = {
    account,
    requests,
    /** For `payments: { stripe }` in a configuration. */
    settings: {
      secretKey: SECRET_KEY,
      webhookSecret: WEBHOOK_SECRET,
      url: `http://127.0.0.1:${server.address().port}`,
    },
    /** Gives the next requests that match, such as /POST .*confirm/, these faults in turn. */
    fail: (pattern, ...faults) => void queued.push(...faults.map((fault) => ({ pattern, fault }))),
    /** Replace this to choose a fault for each request that has none queued. */
    faultOf: (_request) => undefined,
    completeLate: () => late.splice(0).forEach((complete) => complete()),
    /** A day passes. */
    forgetKeys: () => keys.clear(),
    /** An event as its webhook would bring it. */
    webhook(event, at = Math.floor(Date.now() / 1000)) {
      const body = JSON.stringify(event, null, 2);
      return {
        body,
        signature: `t=${at},v1=${createHmac('sha256', WEBHOOK_SECRET).update(`${at}.${body}`).digest('hex')}`,
      };
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
  return fake;
}
