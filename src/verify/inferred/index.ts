import { ROUTE_RULES } from './dead-route.js';
import { DEADLINE_RULES } from './no-deadline.js';
import type { Rule } from './rule.js';
import { ACCESS_RULES } from './unpaid-access.js';
import { ROLE_RULES } from './unpaid-role.js';
import { SALE_RULES } from './unpaid-sale.js';
import { AMOUNT_RULES } from './wrong-amount.js';
import { SIDE_RULES } from './wrong-side.js';
import { STOCK_RULES } from './wrong-stock.js';

export const RULES: Rule[] = [
  ...SALE_RULES,
  ...ACCESS_RULES,
  ...ROLE_RULES,
  ...AMOUNT_RULES,
  ...SIDE_RULES,
  ...STOCK_RULES,
  ...DEADLINE_RULES,
  ...ROUTE_RULES,
];
