import { CircleCheck, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding, Verified } from '../../../src/verify/index.js';
import { Prose } from '../ui/prose.js';
import { counted } from '../ui/words.js';
import type { Verification } from './verifier.js';

interface Props {
  processId: string;
  verification: Verification | undefined;
  onLine(line: number, column?: number): void;
  onReplay(finding: Finding): void;
}

function reach({ explored: { states, complete, leftOut }, allowed }: Verified): string {
  const extent = complete ? 'all for the values tried' : `not all: it left out ${leftOut.join('; ')}`;
  return `${counted(states, 'situation')} searched, ${extent}.${allowed > 0 ? ` ${allowed} allowed.` : ''}`;
}

/** The orders of events in which the draft would lose money or stop. */
export function Findings({ processId, verification, onLine, onReplay }: Props): ReactNode {
  const { verified, fault } = verification ?? {};
  const { findings = [], doubts = [] } = verified ?? {};
  const tone = findings.length + doubts.length > 0 || fault ? 'amber' : verified?.explored.complete ? 'green' : 'grey';
  const doubted = doubts.length > 0 ? `, ${counted(doubts.length, 'doubt')}` : '';
  const summary = findings.length > 0 ? counted(findings.length, 'finding') : `No findings${doubted}`;
  return (
    <section className="problems" aria-label="Findings">
      <div className="bar foot">
        <output className={`row toned ${tone}`}>
          {tone === 'green' && <CircleCheck />}
          <b>{verified ? summary : fault ? 'Not verified' : 'Verifying…'}</b>
        </output>
        <span className="grow muted small">{verified ? reach(verified) : fault}</span>
      </div>
      <ul>
        {[...findings, ...doubts].map((finding, index) => {
          const line = finding.processId === processId ? finding.line : undefined;
          return (
            <li key={index} className="finding">
              <button onClick={() => line && onLine(line, finding.column)}>
                <span className="grow break">
                  <code className="badge amber">{finding.code}</code> <Prose>{finding.message}</Prose>
                </span>{' '}
                <span className="muted number">{line ? `line ${line}` : `in ${finding.processId}`}</span>
              </button>
              <button className="button compact" onClick={() => onReplay(finding)}>
                <Play /> Replay
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
