import type { ActionView, DealView, Incident, Offer } from '../../core/index.js';
import { isEnd } from '../../core/model/view.js';
import { namedFields } from '../../core/model/field-types.js';
import { stateLabel } from '../../definition/display.js';
import { timerLabelInWords, type Wording } from '../../definition/entry-words.js';
import type { DealDetail } from '../../contract/shapes.js';
import type { Hinted } from '../hints.js';
import { style, type Lines } from '../output.js';
import { dataLines } from './data.js';
import { fields, indent, suggestion, time, typed } from './layout.js';
import { partLines, receiptLines } from './receipt.js';
import { ledger, sandboxMark, statusWord } from './standing.js';

export const incidentText = ({ kind, message }: Incident): string => `${message} [${kind}]`;

function actionText({ name, status, attempt, lastError, nextTryAt, pendingUntil, purpose, key }: ActionView): string[] {
  const facts = [
    status.replaceAll('-', ' '),
    attempt > 1 && `attempt ${attempt}`,
    nextTryAt && `next try ${time(nextTryAt)}`,
    pendingUntil && `until ${time(pendingUntil)}`,
  ];
  return [
    `${name}${purpose === 'action' ? '' : ` (${purpose})`}: ${facts.filter(Boolean).join(', ')}`,
    ...(lastError ? [`last error: ${lastError}`] : []),
    style.dim(`key ${key}`),
  ];
}

function offerText({ name, label, by, accepts = {} }: Offer): string {
  const takes = namedFields(accepts).map(
    (field) => `${field.name}${field.optional ? '?' : ''}: ${[field.type].flat().join(' | ')}`,
  );
  const from = `from ${by.join(' or ')}${takes.length > 0 ? `, with ${takes.join(', ')}` : ''}`;
  return `${name}${label === undefined ? '' : ` (${label})`} ${style.dim(from)}`;
}

export function headline(
  deal: Pick<DealView, 'id' | 'status' | 'state' | 'sandbox'>,
  { definition }: Wording = {},
): string {
  const label = definition && stateLabel(definition, deal.state);
  const where =
    deal.state === null ? 'before its first state' : `in ${style.bold(deal.state)}${label ? ` (${label})` : ''}`;
  return `${style.bold(deal.id)}: ${statusWord(deal.status)} ${where}${sandboxMark(deal.sandbox)}`;
}

/** The command that would move this deal on. */
export function nextStep({ id, incident, paused, action, offers, parts, decisive, data }: Hinted): Lines {
  const { nestedDealId } = data;
  const deal = typed(id);
  if (incident?.kind === 'workflow') return suggestion('To check the set-up', 'doctor');
  if (incident?.kind === 'stalled')
    return suggestion('It goes on once the cause is mended. To call it off', `abort ${deal}`);
  const settle = suggestion('When you know what happened', `settle ${deal} --outcome succeeded|failed`);
  if (incident?.kind === 'unknown') return [suggestion('To try again under the same key', `retry ${deal}`), settle];
  if (action?.pending && action.name === 'runProcess' && typeof nestedDealId === 'string') {
    return suggestion('It waits for a nested deal', `show ${typed(nestedDealId)}`);
  }
  if (action?.pending) return settle;
  if (incident?.kind === 'terminated') {
    return [
      suggestion('To close what was left open', `run ${deal} ACTION`),
      suggestion('Then, to dismiss the incident', `retry ${deal}`),
    ];
  }
  if (incident) return suggestion('Once the cause is mended', `retry ${deal}`);
  if (paused) return suggestion('Next', `resume ${deal}`);
  const [offer] = offers;
  const part =
    parts.find(({ status }) => status === 'incident') ??
    (offer ? undefined : parts.find(({ status }) => status === 'open' || !isEnd(status)));
  if (part)
    return suggestion(part.status === 'incident' ? 'A part is stuck' : 'Its parts go on', `show ${typed(part.id)}`);
  if (!offer) return undefined;
  const needed = Object.keys(offer.accepts ?? {}).filter((field) => !field.endsWith('?'));
  const words = decisive && needed.length === 0 ? [typed(decisive)] : needed.map((field) => `${typed(field)}=…`);
  const from = offer.by.includes('platform') ? [] : [`--from ${offer.by[0]}`];
  return suggestion('Next', ['send', deal, offer.name, ...words, ...from].join(' '));
}

/** An operation that was accepted, and has not taken its full effect yet. */
const underWay = ({ stopping, paused, status }: DealView): string | false =>
  stopping ?? (paused && status !== 'paused' && 'pause');

export function dealLines(deal: DealView & Partial<DealDetail>, wording: Wording = {}): Lines {
  const localTime = wording.time ?? time;
  const { version, label, incident, action, testClock } = deal;
  const details = fields({
    Process: `${deal.processId} ${version === null ? '(not from the catalog)' : `version ${version}`}${label ? ` (${label})` : ''}`,
    Parent: deal.parent,
    Item: deal.itemId && `${deal.itemName ?? ''} (${deal.itemId})`.trim(),
    Parties: Object.entries(deal.parties).map(([role, id]) => `${role} ${id}`),
    Incident: incident && style.red(incidentText(incident)),
    Action: action && actionText(action),
    'Under way': underWay(deal),
    'Waiting for': deal.offers?.map(offerText) ?? deal.waitingFor,
    Timers: deal.timers.map(
      ({ due, goToState, ...timer }) =>
        `${timerLabelInWords(timer, wording.definition)}${goToState ? ` → ${goToState}` : ''}, ${due === null ? 'not set yet' : `due ${localTime(due)}`}`,
    ),
    Held: deal.held.map(({ name, from, at }) => `${name} from ${from}, since ${time(at)}`),
    Lines: receiptLines(deal),
    Money: ledger(deal.money),
    Parts: partLines(deal.parts),
    Data: dataLines(deal.data, wording),
    Zone: deal.zone !== 'UTC' && deal.zone,
    'Test clock': testClock !== null && localTime(testClock),
    Started: time(deal.startedAt),
    Updated: `${time(deal.updatedAt)}, revision ${deal.revision}, entry ${deal.seq}`,
    Temporal: deal.temporalUrl,
  });
  return [
    headline(deal, wording),
    deal.stale && style.yellow('The workflow did not answer, so this comes from the record and may be behind.'),
    indent(details),
  ];
}

/** Where a deal stands after a command, in a few lines. */
export function standingLines(deal: Hinted): Lines {
  const { incident, action, waitingFor, money } = deal;
  const details = fields({
    Incident: incident && style.red(incidentText(incident)),
    Action: !incident && action && actionText(action),
    'Under way': underWay(deal),
    'Waiting for': waitingFor.join(', '),
    Money: ledger(money),
    Parts: partLines(deal.parts),
  });
  return [headline(deal), indent(details), nextStep(deal)];
}
