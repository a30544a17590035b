// npm run faults -- --seed 1 --deals 1000
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { check } from './checks.js';
import { FAULTS, runFaults } from './run.js';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    deals: { type: 'string', default: '1000' },
    only: { type: 'string', default: '' },
  },
});
if (!/^[1-9]\d*$/.test(values.deals)) throw new Error('--deals takes a whole number above 0');
const names = Object.keys(FAULTS).filter((name) => values.only.split(',').some((word) => name.includes(word)));
if (names.length === 0)
  throw new Error(`--only takes words from these, with commas: ${Object.keys(FAULTS).join('; ')}`);

const evidence = await runFaults({ seed: values.seed, deals: Number(values.deals), names, log: console.error });
const { told, faults, feed, seconds, folder } = evidence;
const deals = Object.values(evidence.deals);
const total = (count) => deals.reduce((sum, deal) => sum + count(deal), 0);
const entries = total((deal) => deal.entries.length);

console.table({
  'deals, nested ones and parts included': deals.length,
  'deals that continued as new': total(({ workflow }) => (workflow.continued ? 1 : 0)),
  'starts acknowledged': told.starts.length,
  'messages and operations acknowledged': told.messages.length,
  'of those, as signals': told.signals,
  ...Object.fromEntries(names.map((name) => [name, faults.filter((fault) => fault === name).length])),
  'deals that recover mended': evidence.mended,
  'incidents of a restore that were retried': evidence.retried,
  'starts and messages sent again after a restore': told.sentAgain,
  'messages in floods': evidence.floods.length,
  "callers' replies lost": told.lostReplies,
  "callers' requests repeated": told.unanswered,
  "outside systems' replies lost": evidence.lostReplies,
  'effects outside': total((deal) => deal.effects.length),
  'timeline entries': entries,
  'entries that the feed gave again': feed.length - entries,
  'seconds of faults': Math.round(seconds.storm),
  'seconds to settle': Math.round(seconds.settling),
});

const findings = Object.entries(check(evidence));
for (const [name, found] of findings) {
  console.log(found.length === 0 ? `✓ ${name}` : `✗ ${name}: ${found.length} wrong`);
  for (const finding of found.slice(0, 10)) console.log(`    ${finding.slice(0, 500)}`);
}
if (findings.every(([, found]) => found.length === 0)) rmSync(folder, { recursive: true });
else {
  writeFileSync(join(folder, 'evidence.json'), JSON.stringify(evidence));
  console.log(`The logs and the evidence are in ${folder}`);
  process.exitCode = 1;
}
