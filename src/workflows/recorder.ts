import { condition, upsertMemo, workflowInfo } from '@temporalio/workflow';
import { jsonBytes, type Deal, type Entry } from '../core/index.js';
import { follows } from '../core/model/rules.js';
import { Batches } from './batches.js';
import { WENT_ON } from './names.js';
import { ordinaryActivity, localActivityFirst } from './own-activities.js';
import { QUICK_ACTION, type Batch, type Written } from './protocol.js';

const MOST_UNRECORDED = 100;
/** A larger batch might not fit one payload together with an action's call. */
const CARRIED_BYTES = 256 * 1024;

/** Keeps the entries that the record lacks, and writes them in as few round trips as it safely can. */
export class Recorder {
  /** Every entry of this run, from which a record that was restored from a backup gets them again. */
  readonly entries: Entry[] = [];
  unrecorded: Entry[] = [];
  /** Whether the record has the deal as it is now. A revived deal must write once even if nothing happens. */
  current = false;
  /** The record and this workflow disagree, so one of them has gone back in time. */
  disagrees = false;
  private readonly batches: Batches;
  private writing = false;
  /** Whether a final batch has gone out. */
  private final = false;
  private behindSince = Date.now();
  /** The history's length at the last workflow task whose inputs could differ if it ran again. */
  private tentativeAt = -1;

  constructor(
    owner: string,
    private readonly deal: Deal,
    private readonly onWritten: () => void,
  ) {
    this.batches = new Batches(owner);
  }

  /** The claim has recorded the deal's first step, which it took at this time. */
  beginRecorded(entries: Entry[], at: number): void {
    this.add(entries);
    this.batches.assumeSent(this.deal, at);
    this.confirmUpTo(this.deal.seq);
  }

  add(entries: Entry[]): void {
    if (this.current) this.behindSince = Date.now();
    for (const entry of entries) {
      this.entries.push(entry);
      this.unrecorded.push(entry);
    }
    if (entries.length === 0) return;
    this.current = false;
    if (this.final) this.markGoingOn();
  }

  private markGoingOn(): void {
    if (follows(this.deal, 'goingOnIsMarked') && !workflowInfo().memo?.[WENT_ON]) upsertMemo({ [WENT_ON]: true });
  }

  /** The last entry that the record is known to have. */
  get recordedSeq(): number {
    return this.deal.seq - this.unrecorded.length;
  }

  /**
   * Has this workflow task write by an ordinary activity. A local activity writes before its task is committed. That
   * is harmless for an action's result or a signal, which are in the history already. But if the task fails, an update
   * that it took is lost, and a timer that it fired may lose to a message the next time.
   */
  markTentative(): void {
    this.tentativeAt = workflowInfo().historyLength;
  }

  /** Whether the record is so little behind that the next action's activity can bring it up to date. */
  canWait(): boolean {
    return this.unrecorded.length < MOST_UNRECORDED && Date.now() - this.behindSince < QUICK_ACTION;
  }

  /** Takes back a final batch, so that nobody amends the deal in the record while this run acts on an operation. */
  async reopen(): Promise<void> {
    if (!this.final) return;
    this.markGoingOn();
    await condition(() => !this.writing);
    await localActivityFirst('deal:claim', { kind: 'revived', nonce: this.deal.nonce }, false);
    this.final = this.current = false;
  }

  /** Has the next write go out though nothing is new, with the whole deal. */
  writeAnew(): void {
    this.batches.forget();
    this.current = false;
  }

  /** What an action's activity records before it acts. If that is too much, the activity asks for a write of its own. */
  toCarry(): Batch {
    const batch = this.batches.next(this.deal, this.unrecorded);
    const fits = batch.entries.length === this.unrecorded.length && jsonBytes(batch) <= CARRIED_BYTES;
    return fits && !this.current ? batch : { ...batch, entries: [], deal: undefined };
  }

  /** The record has the entries up to `seq`, and stands at `recordSeq`. */
  confirmUpTo(seq: number, recordSeq = seq): void {
    this.unrecorded = this.unrecorded.filter((entry) => entry.seq > seq);
    if (this.unrecorded.length === 0) this.current = true;
    if (recordSeq > this.deal.seq) this.disagrees = true;
  }

  /** Starts a write if one is due. The deal does not wait for it. */
  write(): void {
    if (this.current || this.writing || this.disagrees) return;
    const local = !this.deal.call && this.tentativeAt !== workflowInfo().historyLength;
    const batch = { ...this.batches.next(this.deal, this.unrecorded), ...(local && { tentative: true as const }) };
    const through = this.recordedSeq + batch.entries.length;
    this.writing = true;
    this.final = batch.final;
    void (local ? localActivityFirst : ordinaryActivity)('deal:record', batch)
      .then(
        (written) => this.take(written, through),
        // Only a reset fails an activity that retries for ever. The entries are still here for the next write.
        () => {},
      )
      .then(() => {
        this.writing = false;
        this.onWritten();
      });
  }

  /** It must not ask which run this is: a reset replays these answers under another run's ID. */
  private take(written: Written | undefined, through: number): void {
    // Release 0.1.0 gave no answer.
    if (!written) this.confirmUpTo(through);
    else if (written.outcome === 'recorded') this.confirmUpTo(through, written.seq);
    else if (written.outcome === 'needs-deal') this.writeAnew();
    else this.disagrees = true;
  }
}
