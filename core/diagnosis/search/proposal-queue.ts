import type { ProposerName } from '../../common/index.js';
import { type Edit, keyOf, type Program } from '../../program/index.js';
import { headingsFor } from '../compile/headings.js';
import type { Context, Proposer, Suggestions } from '../proposers/proposer.js';
import { OWN_PRICES } from './effort.js';
import type { Suspicion } from './suspicion.js';
import type { RepairTask } from './task.js';

interface Origin {
  /** What made the edit first. */
  rule: string;
  /** Every proposer that suggested it or supplied its code. The first is given the credit. */
  sources: [ProposerName, ...ProposerName[]];
}

export interface Proposal extends Edit, Origin {
  id: number;
  weight: number;
}

export interface Family {
  edits: Proposal[];
  groups: Proposal[][];
  weight: number;
}

interface Pending extends Origin {
  weight: number;
  make: () => Edit | null;
  proposer: Proposer;
  /** Where it will be, if its proposer has said. */
  position: number | undefined;
  promise: number;
}

/** Breaks off a proposer, whose list of edits grows with the square of a function's length. */
class ListingStopped extends Error {}

/** Every edit proposed for one program, handed out likeliest first. The same edit from two sources is one. */
export class ProposalQueue {
  readonly families: Family[] = [];
  suspicion: Suspicion | undefined;
  private readonly known = new Map<string, Proposal>();
  private readonly waiting = new Set<Proposal>();
  private pending: Pending[] = [];
  private position: number | undefined;
  private readonly withHeadings: (edit: Edit) => Edit;

  constructor(
    private readonly task: RepairTask,
    program: Program,
  ) {
    this.withHeadings = headingsFor(program);
  }

  get isEmpty(): boolean {
    return this.pending.length === 0 && this.waiting.size === 0;
  }

  /**
   * Takes a proposer's suggestions, and says whether it had any.
   * The `main` ones get half the work that is left, so that some remains for trying them.
   */
  async collect(proposer: Proposer, context: Context): Promise<boolean> {
    if (proposer.repeats) this.pending = this.pending.filter((each) => each.proposer !== proposer);
    const size = () => this.pending.length + this.families.length;
    const before = size();
    const until = proposer.stage === 'main' ? this.task.halfway : Number.POSITIVE_INFINITY;
    try {
      await proposer.propose(context, this.suggestionsFrom(proposer, proposer.name, until));
    } catch (error) {
      if (!(error instanceof ListingStopped)) throw error;
    }
    return size() > before;
  }

  private suggestionsFrom(proposer: Proposer, rule: string, until: number): Suggestions {
    const { name } = proposer;
    const { work } = this.task;
    return {
      under: (finer) => this.suggestionsFrom(proposer, finer, until),
      eachOf: (places) => this.visit(places),
      edit: (weight, make, credit = name) => {
        work.spend(OWN_PRICES.suggestion);
        if (work.spent > until) throw new ListingStopped();
        const sources: Origin['sources'] = credit === name ? [name] : [credit, name];
        this.pending.push({ weight, make, rule, proposer, sources, position: this.position, promise: weight });
      },
      family: (edits, groups, weight) => {
        const add = (edit: Edit) => this.add(edit, weight / (1 + edit.cost / 6), { rule, sources: [name] });
        const proposals = new Map(edits.map((edit) => [edit, add(edit)]));
        const known = (list: Edit[]): Proposal[] => [...new Set(list.flatMap((edit) => proposals.get(edit) ?? []))];
        if (edits.length > 0) this.families.push({ edits: known(edits), groups: groups.map(known), weight });
      },
    };
  }

  private *visit<T extends { start: number }>(places: Iterable<T>): Iterable<T> {
    try {
      for (const place of places) {
        this.position = place.start;
        yield place;
      }
    } finally {
      this.position = undefined;
    }
  }

  /** Null if the edit is not allowed. */
  private add(edit: Edit, weight: number, { rule, sources }: Origin): Proposal | null {
    const key = keyOf(edit);
    let proposal = this.known.get(key);
    if (proposal) {
      proposal.weight += weight;
      proposal.cost = Math.min(proposal.cost, edit.cost);
      proposal.sources.push(...sources.filter((source) => !proposal?.sources.includes(source)));
    } else {
      if (edit.pieces.some(({ text }) => this.task.addsForbidden(text))) return null;
      proposal = { ...this.withHeadings(edit), id: this.known.size, weight, rule, sources };
      this.known.set(key, proposal);
      this.waiting.add(proposal);
    }
    return proposal;
  }

  /** The next edits that cost less than the bound. Building an edit takes time, so few more are built than needed. */
  take(count: number, bound: number): Proposal[] {
    for (const each of this.pending)
      if (each.position !== undefined) each.promise = each.weight * (this.suspicion?.at(each.position) ?? 1);
    this.pending.sort((a, b) => a.promise - b.promise);
    const enough = this.known.size + count * 1.2;
    while (this.known.size < enough && this.pending.length > 0 && !this.task.outOfTime) {
      const next = this.pending.pop() as Pending;
      this.task.work.spend(OWN_PRICES.edit);
      const edit = next.make();
      if (edit) this.add(edit, next.weight, next);
    }
    for (const proposal of this.waiting) if (proposal.cost >= bound) this.waiting.delete(proposal);
    const taken = this.ranked([...this.waiting]).slice(0, count);
    for (const proposal of taken) this.waiting.delete(proposal);
    return taken;
  }

  ranked(proposals: readonly Proposal[]): Proposal[] {
    return proposals
      .map((proposal) => ({ proposal, promise: proposal.weight * (this.suspicion?.of(proposal) ?? 1) }))
      .sort((a, b) => b.promise - a.promise)
      .map(({ proposal }) => proposal);
  }
}
