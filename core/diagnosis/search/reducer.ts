import type { Appraiser } from '../ranking/appraiser.js';
import { linesChanged } from '../ranking/revision.js';
import { IDLE_CODE_MS, type Reduced, withoutIdleCode } from './idle-code.js';
import type { Appraised, Offer } from './offer.js';
import type { RepairTask } from './task.js';

/** Tokens. A change as likely as this is what correct programs have, even if no test needs the code that it mends. */
const USUAL = -2;

/** Turns an offer that leaves code idle into the deletion that it amounts to, at that deletion's price. */
export class Reducer {
  /** The programs that offers have turned out to amount to. */
  private readonly reduced = new Set<string>();
  /** The student's lines on which a change was seen to make up for earlier code. */
  private readonly makingUp = new Set<number>();

  constructor(
    private readonly task: RepairTask,
    private readonly appraiser: Appraiser,
  ) {}

  /** What to offer instead, which is nothing if that has been offered already. Null if the offer is what it seems. */
  async reduce(offer: Appraised, isVouched: boolean, deadline: number): Promise<Appraised[] | null> {
    const { reduced } = this;
    if (offer.rule === 'wording' || offer.foreign || offer.ruledOut || reduced.has(offer.code)) return null;
    if (this.makesUp(offer)) return [];
    const task = this.task.until(Math.max(deadline, this.task.work.spent + IDLE_CODE_MS));
    const revision = this.appraiser.revisionTo(offer.code);
    const found = await withoutIdleCode(task, revision, reduced);
    const isMeant = isVouched || offer.oddness <= USUAL;
    if (!found || (isMeant && (found.idle === 'statement' || found.idle === 'clause'))) return null;
    if (reduced.has(found.code)) return [];
    reduced.add(found.code);
    if (found.idle === 'work') this.makingUp.add(Math.max(...linesChanged(revision)));
    return [this.repriced(offer, found)];
  }

  /** Whether it changes such a line too, and so most likely makes up for a part of the same bug. */
  makesUp({ code }: Offer): boolean {
    const { makingUp, appraiser } = this;
    return makingUp.size > 0 && linesChanged(appraiser.revisionTo(code)).some((line) => makingUp.has(line));
  }

  private repriced(offer: Appraised, { code, idle }: Reduced): Appraised {
    const { task, appraiser } = this;
    const rule = {
      print: 'extra-statement',
      statement: 'extra-statement',
      clause: 'wrong-condition',
      work: offer.rule,
    };
    const plain = { ...offer, code, rule: rule[idle], rough: false };
    // A stray print is one small slip, however long it is.
    if (idle === 'print') return plain;
    const priced = { ...plain, cost: task.costOf(code), ...appraiser.appraise(appraiser.revisionTo(code), plain) };
    return idle === 'work' ? { ...priced, foreign: true, bypasses: true } : priced;
  }
}
