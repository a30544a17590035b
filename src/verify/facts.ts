// What the search remembers of a deal's past, which the deal itself does not keep.
import type { Money } from '../core/index.js';
import { NO_MONEY } from '../core/model/deal-money.js';
import type { Asked } from './chosen.js';
import { NO_PROGRESS, type Progress } from './inferred/progress.js';
import type { Choices } from './influence.js';

export interface Facts {
  state: string | null;
  money: Money;
  /** The list of actions that last began, and how many of them are over. */
  list: string;
  index: number;
  /** Nothing has been delivered, paid out or refunded since the last payment. */
  owed: boolean;
  /** A sample has been delivered since the last payment. */
  sampled: boolean;
  /** The item is delivered, and not revoked. */
  entitled: boolean;
  /** It had stock reserved when it last came to rest. */
  reserved: boolean;
  /** When each open hold was made, by its key. */
  holds: Record<string, number>;
  choices: Choices;
  asked: Asked;
  progress: Progress;
  /** The price in the data, and the last one that the buyer did not name. */
  price?: number;
  listPrice?: number;
}

export const NO_FACTS: Facts = {
  state: null,
  money: NO_MONEY,
  list: '',
  index: 0,
  owed: false,
  sampled: false,
  entitled: false,
  reserved: false,
  holds: {},
  choices: {},
  asked: {},
  progress: NO_PROGRESS,
};
