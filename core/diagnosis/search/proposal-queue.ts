import { type Edit, keyOf } from '../../program/index.js';
import type { Suggestions } from '../proposers/proposer.js';
import type { ProposerName } from './repair.js';
import type { RepairTask } from './task.js';

export interface Proposal extends Edit {
  id: number;
  weight: number;
  proposer: ProposerName;
}

export interface Family {
  edits: Proposal[];
  groups: Proposal[][];
  weight: number;
}

interface Pending {
  weight: number;
  make: () => Edit | null;
  proposer: ProposerName;
  source: ProposerName;
}

/** Breaks off a proposer, whose list of edits grows with the square of a function's length. */
class ListingStopped extends Error {}

/** Every edit proposed for one program, handed out likeliest first. The same edit from two sources is one. */
export class ProposalQueue {
  readonly families: Family[] = [];
  /** How suspect an edit's place is, from 0 to 1. */
  suspicion: (edit: Edit) => number = () => 1;
  private readonly known = new Map<string, Proposal>();
  private readonly waiting = new Set<Proposal>();
  private pending: Pending[] = [];

  constructor(private readonly task: RepairTask) {}

  get isEmpty(): boolean {
    return this.pending.length === 0 && this.waiting.size === 0;
  }

  suggestionsFrom(proposer: ProposerName): Suggestions {
    return {
      edit: (weight, make, credit = proposer) =>
        this.pending.push({ weight, make, proposer: credit, source: proposer }),
      family: (edits, groups, weight) => {
        const proposals = new Map(edits.map((edit) => [edit, this.add(edit, weight / (1 + edit.cost / 6), proposer)]));
        const known = (list: Edit[]): Proposal[] => [...new Set(list.flatMap((edit) => proposals.get(edit) ?? []))];
        if (edits.length > 0) this.families.push({ edits: known(edits), groups: groups.map(known), weight });
      },
    };
  }

  /** Takes a proposer's suggestions for at most half the time that is left, so that some remains for trying them. */
  collect(proposer: ProposerName, propose: (suggest: Suggestions) => void): void {
    const until = (performance.now() + this.task.deadline) / 2;
    const { edit, family } = this.suggestionsFrom(proposer);
    const editInTime: Suggestions['edit'] = (...suggestion) => {
      if (performance.now() > until) throw new ListingStopped();
      edit(...suggestion);
    };
    try {
      propose({ edit: editInTime, family });
    } catch (error) {
      if (!(error instanceof ListingStopped)) throw error;
    }
  }

  /** Forgets what a proposer suggested and has not been needed, before it is asked again. */
  dropUnbuilt(source: ProposerName): void {
    this.pending = this.pending.filter((each) => each.source !== source);
  }

  /** Null if the edit is not allowed. */
  add(edit: Edit, weight: number, proposer: ProposerName): Proposal | null {
    const key = keyOf(edit);
    let proposal = this.known.get(key);
    if (proposal) {
      proposal.weight += weight;
      proposal.cost = Math.min(proposal.cost, edit.cost);
    } else {
      if (edit.pieces.some(({ text }) => this.task.addsForbidden(text))) return null;
      proposal = { ...edit, id: this.known.size, weight, proposer };
      this.known.set(key, proposal);
      this.waiting.add(proposal);
    }
    return proposal;
  }

  /** The next edits that cost less than the bound. Building an edit takes time, so few more are built than needed. */
  take(count: number, bound: number): Proposal[] {
    this.pending.sort((a, b) => a.weight - b.weight);
    const enough = this.known.size + count * 1.2;
    while (this.known.size < enough && this.pending.length > 0 && !this.task.outOfTime) {
      const { weight, make, proposer } = this.pending.pop() as Pending;
      const edit = make();
      if (edit) this.add(edit, weight, proposer);
    }
    for (const proposal of this.waiting) if (proposal.cost >= bound) this.waiting.delete(proposal);
    const taken = this.ranked([...this.waiting]).slice(0, count);
    for (const proposal of taken) this.waiting.delete(proposal);
    return taken;
  }

  ranked(proposals: readonly Proposal[]): Proposal[] {
    return proposals
      .map((proposal) => ({ proposal, promise: proposal.weight * this.suspicion(proposal) }))
      .sort((a, b) => b.promise - a.promise)
      .map(({ proposal }) => proposal);
  }
}
