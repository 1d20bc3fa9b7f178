import type { Input } from '../../../sandboxes/sandbox.js';
import { lex, type Program, parse } from '../../program/index.js';
import { prompts } from '../evidence/facts/input.js';
import type { RepairTask } from '../search/task.js';
import type { Example } from './example.js';

/** The loop that goes round most often, or the recursive function that is called most. */
export interface Hotspot {
  kind: 'loop' | 'recursion';
  line: number;
  /** How often, and on which input. It is never a hidden test. */
  measured?: { count: number; input: Input; madeUp: boolean };
}

/**
 * What the grade alone does not say about the kind of failure.
 *
 * - `slow`: it is right wherever it finishes, and runs out of time only on large inputs
 * - `prompt`: it prints a prompt, which counts as output
 * - `unread`: it has nothing that reads its input
 */
export type Symptom = { kind: 'slow'; hotspot: Hotspot | null } | { kind: 'prompt' | 'unread' };

/** Wide, since any of these is enough to say nothing. */
const MAY_READ = /scan|cin\b|get(w?c|s|line|delim)|read|input|stdin|open|console|^in$|\b(eval|exec)\b/i;

function mayRead({ grammar }: Program, source: string): boolean {
  // In Python `in` is an operator. Elsewhere it is that of `System.in`.
  const words = lex(grammar, source).filter((word) => !/^["']/.test(word) && (grammar.braces || word !== 'in'));
  return words.some((word) => MAY_READ.test(word));
}

function neverReads({ problem }: RepairTask, program: Program): boolean {
  const { tests, reference, settings } = problem;
  const hasInput = tests.some(({ input }) => input.kind === 'stdin' && input.text.trim() !== '');
  if (!hasInput || settings.files || !mayRead(program, reference)) return false;
  return !mayRead(program, program.source) && !mayRead(program, settings.prelude);
}

function printsPrompt({ problem }: RepairTask, program: Program, { input, expected, run }: Example): boolean {
  if (problem.settings.quietPrompts) return false;
  const reference = parse(problem.language, problem.reference);
  const failure = { number: 0, test: { name: '', public: true, input, expected }, run };
  return prompts({ program, problem, reference, failure }).length > 0;
}

/** Where only hidden tests fail, no source of evidence has seen an output, so a prompt is looked for in the made-up input's. */
export function inputSymptom(task: RepairTask, program: Program, madeUp: Example | null): Symptom | undefined {
  if (neverReads(task, program)) return { kind: 'unread' };
  const isKnown = task.clues.some(({ cause, certain }) => certain && cause === 'prompt-printed');
  return isKnown || (madeUp && printsPrompt(task, program, madeUp)) ? { kind: 'prompt' } : undefined;
}
