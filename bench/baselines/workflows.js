// What people would write without dealwright. Each sets the same search attributes as a deal does.
import { condition, defineSignal, executeChild, proxyActivities, proxySinks, setHandler } from '@temporalio/workflow';
import { upsertSearchAttributes, workflowInfo } from '@temporalio/workflow';

const activities = proxyActivities({ startToCloseTimeout: '30s' });

/** Tells the benchmark, at no cost in Temporal, that the next message may come. */
const { bench } = proxySinks();

const identify = ({ definition, buyerId }) => ({
  DealProcessID: [definition.processId],
  DealItemID: [definition.itemId],
  DealBuyerID: [buyerId],
});
const waiting = (state, name) => ({ DealCurrentState: [state], DealStatus: ['waiting'], DealPendingCondition: [name] });
const running = (state) => ({ DealCurrentState: [state], DealStatus: ['running'], DealPendingCondition: [] });

function inbox(name) {
  const messages = [];
  setHandler(defineSignal(name), (data) => void messages.push(data));
  return async (timeout) => {
    await (timeout ? condition(() => messages.length > 0, timeout) : condition(() => messages.length > 0));
    return messages.shift();
  };
}

export async function handWritten(order) {
  const next = inbox('confirm');
  upsertSearchAttributes({ ...identify(order), ...waiting('offered', 'confirm') });
  const data = { ...order.definition.initialStateData, ...(await next()) };
  upsertSearchAttributes(running('fulfilled'));
  Object.assign(data, await activities.act('chargeBuyer', order.buyerId, data));
  Object.assign(data, await activities.act('deliverItemToBuyer', order.buyerId, data));
  upsertSearchAttributes({ DealStatus: ['completed'] });
  return { status: 'completed', state: 'fulfilled', data };
}

/** An interpreter that spends an activity on each step: initialise, enter, each action, decide. */
export async function stepPerActivity(order) {
  const next = inbox('confirm');
  let { name, data } = await activities.initialise(order.definition);
  upsertSearchAttributes(identify(order));
  for (;;) {
    const state = await activities.enter(order.definition, name);
    upsertSearchAttributes(running(name));
    for (const action of state.actions ?? [])
      data = { ...data, ...(await activities.act(action, order.buyerId, data)) };
    if (state.transition?.waitFor) {
      upsertSearchAttributes(waiting(name, state.transition.waitFor.name));
      data = { ...data, ...(await next()) };
    }
    const following = await activities.decide(state, data);
    if (!following) break;
    name = following;
  }
  upsertSearchAttributes({ DealStatus: ['completed'] });
  return { status: 'completed', state: name, data };
}

/** Waits in a state for one message. The benchmark takes no other way, so the code for those is left out. */
function waitIn(state, name, next, timeout) {
  upsertSearchAttributes(waiting(state, name));
  bench.waits(workflowInfo().workflowId, state);
  return next(timeout);
}

const notify = (to, topic) => activities.effect('notify', { with: { to, topic } });
const paymentOf = (id) => `${id}-chargeBuyer`;

/** examples/purchase.yaml, with an activity for each effect. */
export async function handWrittenOrder({ buyerId, item }) {
  const [checkOut, pay, ship, receive, review] = ['check-out', 'pay', 'ship', 'receive', 'review'].map(inbox);
  upsertSearchAttributes({ DealProcessID: ['purchase'], DealItemID: [item], DealBuyerID: [buyerId] });
  const { quantity } = await waitIn('opened', 'check-out', checkOut);
  await activities.effect('reserveStock', { with: { quantity, resource: item } });
  await waitIn('paying', 'pay', pay, '15 minutes');
  const total = 3500 * quantity;
  await activities.effect('chargeBuyer', { money: { kind: 'charge', amount: total, currency: 'EUR' } });
  await notify('buyer', 'receipt');
  await notify('seller', 'new-order');
  await waitIn('paid', 'ship', ship, '3 days');
  await activities.effect('commitStock', {});
  await notify('buyer', 'on-its-way');
  await waitIn('shipped', 'receive', receive, '12 days');
  const amount = total * 0.9;
  const parts = [{ of: paymentOf(workflowInfo().workflowId), amount }];
  await activities.effect('payOutSeller', {
    money: { kind: 'payout', amount, currency: 'EUR', role: 'seller', partyId: 'sam', parts },
  });
  await notify('seller', 'paid-out');
  const reviews = [await waitIn('received', 'review', review, '7 days')];
  reviews.push(await review('7 days'));
  upsertSearchAttributes({ DealCurrentState: ['closed'], DealStatus: ['completed'], DealPendingCondition: [] });
  return { status: 'completed', reviews };
}

/** examples/cart.yaml, with a child workflow for each seller. */
export async function handWrittenCart({ buyerId, shares }) {
  const { workflowId } = workflowInfo();
  upsertSearchAttributes({ DealProcessID: ['cart'], DealItemID: ['cart'], DealBuyerID: [buyerId] });
  await waitIn('basket', 'pay', inbox('pay'), '1 day');
  const total = Object.values(shares).reduce((sum, share) => sum + share);
  await activities.effect('chargeBuyer', { money: { kind: 'charge', amount: total, currency: 'EUR' } });
  upsertSearchAttributes(waiting('shipping', 'call-off'));
  await Promise.all(
    Object.entries(shares).map(([seller, share]) =>
      executeChild(handWrittenParcel, {
        workflowId: `${workflowId}:${seller}`,
        args: [{ cart: workflowId, seller, share }],
      }),
    ),
  );
}

export async function handWrittenParcel({ cart, seller, share }) {
  const [ship, receive, giveBack] = ['ship', 'receive', 'return'].map(inbox);
  await notify('seller', 'new-order');
  await waitIn('packing', 'ship', ship, '7 days');
  await waitIn('shipped', 'receive', receive, '14 days');
  const amount = Math.round(share * 0.75);
  const parts = [{ of: paymentOf(cart), amount, dealId: cart }];
  await activities.effect('payOutSeller', {
    money: { kind: 'payout', amount, currency: 'EUR', role: 'seller', partyId: seller, parts },
  });
  await waitIn('received', 'return', giveBack, '30 days');
}
