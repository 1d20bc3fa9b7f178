/** A class's common mistakes: clusters of the past edits that passed more tests. */

import { structuredPatch } from 'diff';
import type { BankedEdit } from '../../../models/embedding/bank.js';
import { InputError } from '../../common/index.js';
import { findEdits, inOwnLayout } from '../../diagnosis/index.js';
import { withoutComments } from '../../llm/index.js';
import { type Mask, type Problem, passesMore } from '../../problem/index.js';
import { GRAMMARS, loadLanguage, parse } from '../../program/index.js';
import { modelsFolder, type Store, selectNamedProblems } from '../../store/index.js';
import type { Placement } from './cluster.js';
import { type Describing, describeClusters } from './describe.js';
import { nameMistakes } from './name.js';

export interface Count {
  name: string;
  edits: number;
}

/** Outside scripts rely on these fields. */
export interface Cluster {
  /** From 1, largest first. */
  id: number;
  summary: string;
  /** A sentence by a language model, which nobody has checked. Wherever it is shown it is called model-written. */
  description?: string;
  size: number;
  students: number;
  /** Commonest first. An edit may mend several mistakes. */
  mistakes: Count[];
  problems: Count[];
  examples: { problem: string; mistakes: string[]; maskBefore: Mask; maskAfter: Mask; diff: string }[];
  points: { problem: string; x: number; y: number }[];
}

export interface Member extends Placement {
  problem: Problem;
  edit: BankedEdit;
  names: string[];
}

const EXAMPLES = 3;
/** Edits from which a language model describes a cluster. */
const DESCRIBED = 6;
/** A second mistake is part of the summary if it is at least this common beside the first. */
const SECOND_SHARE = 0.5;
/** A cluster in which the commonest mistake has less than this share is called mixed. */
const MIXED_SHARE = 0.2;

function counted(names: readonly string[]): Count[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, edits]) => ({ name, edits })).sort((a, b) => b.edits - a.edits);
}

/** Changed lines with one of context. A new comment or spacing is left out. */
function diffOf({ language }: Problem, before: string, after: string): string {
  const code = inOwnLayout(GRAMMARS[language], before, after);
  const { hunks } = structuredPatch('', '', `${before.trimEnd()}\n`, `${code.trimEnd()}\n`, '', '', {
    context: 1,
  });
  return hunks.map(({ lines }) => lines.join('\n')).join('\n ...\n');
}

/** Those that show the mistake most plainly, and of these the most central, each by another student. */
function typical(members: readonly Member[], mistake: string): Member[] {
  const ranked = members
    .filter(({ names }) => names.includes(mistake))
    .sort((a, b) => a.names.length - b.names.length || a.distance - b.distance);
  const isFirst = (member: Member): boolean =>
    ranked.find(({ edit }) => edit.student === member.edit.student) === member;
  return ranked.filter(isFirst).slice(0, EXAMPLES);
}

/** The most central edits, without the comments in which students sign their work. */
function sampleOf(members: readonly Member[]): string[] {
  const central = members.toSorted((a, b) => a.distance - b.distance).slice(0, DESCRIBED);
  return central.map(({ problem, edit: { before, after } }) => {
    const bare = (code: string): string => withoutComments(GRAMMARS[problem.language], code);
    return diffOf(problem, bare(before.code), bare(after.code));
  });
}

function summaryOf(first: Count, second: Count | undefined, size: number): string {
  const names = second && second.edits >= SECOND_SHARE * first.edits ? `${first.name}, or ${second.name}` : first.name;
  if (first.edits >= MIXED_SHARE * size) return names;
  return `mixed, ${first.edits > 1 ? 'most often' : 'such as'} ${names}`;
}

function clusterOf(members: readonly Member[]): Omit<Cluster, 'id'> {
  const mistakes = counted(members.flatMap(({ names }) => names));
  const [first, second] = mistakes as [Count, Count?];
  return {
    summary: summaryOf(first, second, members.length),
    size: members.length,
    students: new Set(members.map(({ edit }) => edit.student)).size,
    mistakes,
    problems: counted(members.map(({ problem }) => problem.id)),
    examples: typical(members, first.name).map((member) => ({
      problem: member.problem.id,
      mistakes: member.names,
      maskBefore: member.edit.before.mask,
      maskAfter: member.edit.after.mask,
      diff: diffOf(member.problem, member.edit.before.code, member.edit.after.code),
    })),
    points: members.map(({ problem, x, y }) => ({ problem: problem.id, x, y })),
  };
}

/** Each problem's improvements. All must be from one network, since two networks' embeddings cannot be compared. */
function improvementsOf(folder: string, problems: readonly Problem[]): { problem: Problem; edit: BankedEdit }[] {
  const banks = problems.flatMap((problem) => {
    const found = findEdits(folder, problem);
    return found ? [{ problem, ...found }] : [];
  });
  if (banks.length === 0) {
    const scope = problems.length === 1 ? ` for ${problems[0]?.id}` : '';
    throw new InputError(
      `There is no edit model${scope}. \`rung train\` makes one from history that names its students.`,
    );
  }
  if (new Set(banks.map(({ record }) => record.job)).size > 1) {
    throw new InputError(
      'These problems were trained apart, so their edits cannot be compared. Choose one with --problem, or run `rung train` with none.',
    );
  }
  return banks.flatMap(({ problem, edits }) => edits.filter(passesMore).map((edit) => ({ problem, edit })));
}

/** The members of each cluster, the largest first. */
export async function groupEdits(store: Store, named: readonly string[], count?: number): Promise<Member[][]> {
  const [folder, problems] = [modelsFolder(store), selectNamedProblems(store, named).map(({ problem }) => problem)];
  const found = improvementsOf(folder, problems);
  for (const { language } of problems) await loadLanguage(language);
  // An embedding also says where an edit is and what it writes. The causes are the part of it that says what it mends.
  const embeddings = found.map(({ edit }) => edit.causes ?? edit.embedding);
  // Loaded here, so that other commands do not wait for its libraries.
  const { defaultClusterCount, place } = await import('./cluster.js');
  const placements = place(embeddings, count ?? defaultClusterCount(found.length));
  const members = found.map(({ problem, edit }, i): Member => {
    const names = nameMistakes(parse(problem.language, edit.before.code), parse(problem.language, edit.after.code));
    return { problem, edit, names, ...(placements[i] as Placement) };
  });
  return [...new Set(members.map(({ cluster }) => cluster))]
    .map((cluster) => members.filter((member) => member.cluster === cluster))
    .sort((a, b) => b.length - a.length);
}

/** Of the problems that staff named, or of all. Empty if no past edit passed more tests. */
export async function findMistakes(
  store: Store,
  named: readonly string[],
  count?: number,
  describing: Describing = {},
): Promise<Cluster[]> {
  const groups = await groupEdits(store, named, count);
  const descriptions = await describeClusters(modelsFolder(store), groups.map(sampleOf), describing);
  return groups.map((group, i) => {
    const description = descriptions[i];
    return { id: i + 1, ...clusterOf(group), ...(description ? { description } : {}) };
  });
}
