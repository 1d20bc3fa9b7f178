/** Keeps what staff have marked as wrong out of a diagnosis. */
import { unixLines } from '../../common/index.js';
import type { Grammar } from '../../program/index.js';
import type { Diagnosis, Finding } from '../diagnosis.js';
import type { Repair } from '../search/repair.js';
import { type ChangeKey, ChangeKeys } from './change-key.js';

/** Whether a change includes the whole of a vetoed one. */
export function includesChange(key: readonly string[], vetoed: readonly string[]): boolean {
  return vetoed.every((part) => key.includes(part));
}

/** Of a doubtful step only the whereabouts are told, and another such step on that line would be the same hint. */
function keyOfStep(keys: ChangeKeys, { step }: Repair): ChangeKey {
  return step.doubtful ? keys.ofPlace(step.changes[0]?.line ?? 1, null) : keys.ofChange(step.code);
}

/** What a veto of this diagnosis's hint would rule out. Null if it points at nothing. `code` is the diagnosed file. */
export function keyOfHint(grammar: Grammar, code: string, { finding, repair }: Diagnosis): ChangeKey | null {
  if (!finding) return null;
  const keys = new ChangeKeys(grammar, unixLines(code));
  return repair ? keyOfStep(keys, repair) : keys.ofPlace(finding.place.line, finding.cause);
}

/** A problem's vetoes, as they bear on one program. With none, it does no work. */
export class Vetoes {
  private keys: ChangeKeys | undefined;

  constructor(
    private readonly grammar: Grammar,
    private readonly code: string,
    private readonly vetoed: readonly (readonly string[])[] = [],
  ) {}

  private bars(keyBy: (keys: ChangeKeys) => ChangeKey): boolean {
    if (this.vetoed.length === 0) return false;
    this.keys ??= new ChangeKeys(this.grammar, unixLines(this.code));
    const key = keyBy(this.keys);
    return this.vetoed.some((each) => includesChange(key, each));
  }

  /** Whether getting to this program takes a vetoed change, alone or among others. */
  barsProgram(changed: string): boolean {
    return this.bars((keys) => keys.ofChange(changed));
  }

  private barsFinding({ place, cause }: Finding): boolean {
    return this.bars((keys) => keys.ofPlace(place.line, cause));
  }

  allowed<Found extends Finding>(findings: readonly Found[]): Found[] {
    return findings.filter((finding) => !this.barsFinding(finding));
  }

  barsRepair(repair: Repair): boolean {
    const { step, fix } = repair;
    if (step.doubtful && this.bars((keys) => keyOfStep(keys, repair))) return true;
    return this.barsProgram(step.code) || (fix !== null && fix !== step.code && this.barsProgram(fix));
  }

  barsHint({ finding, repair }: Diagnosis): boolean {
    return repair ? this.barsRepair(repair) : finding !== null && this.barsFinding(finding);
  }
}
