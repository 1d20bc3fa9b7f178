/** The engine works on one file at a time. This chooses the files, and their order. */

import type { Diagnostic, Run, SourceFile } from '../../../sandboxes/sandbox.js';
import { unixLines } from '../../common/index.js';
import { type Grade, type Problem, type SubmittedFiles, withFilesOf } from '../../problem/index.js';
import { type Program, tryParse } from '../../program/index.js';
import { misfitsOf } from '../compile/misfits.js';
import { factsOf, subjectOf } from '../evidence/facts/index.js';
import { hasStrangeNumber } from '../proposers/mutation/unaided/constants.js';
import { codeOf, isSource } from './context.js';
import { givenParts } from './starter.js';

/** A submission as seen from one of its files. */
export interface View {
  /** Set in a submission of several files. */
  file?: string;
  problem: Problem;
  code: string;
  /** With its lines in this file. */
  grade: Grade;
  /** How likely the file is to hold the bug, against the others. */
  weight: number;
}

/** Each costs its own compilations, within one budget. */
const MAX_FILES = 4;
/** How much likelier a file is with each sign. */
const SIGNS = { error: 1000, crash: 20, fact: 10, named: 3, oddValue: 300 };
/** Values and operators outside functions count for this much of those inside. */
const DECLARED = 0.3;
/** A header that has only these and prototypes is not worth the compilations. */
const NO_VALUES = /^(preproc_include|preproc_call|parameter_list|formal_parameters)$/;

function movedError({ error }: Run, from: string, to: string): Pick<Run, 'error'> {
  if (!error) return {};
  const { line, elsewhere, ...rest } = error;
  if (elsewhere?.file === to) return { error: { ...rest, line: elsewhere.line } };
  const place = elsewhere ?? (line === undefined ? undefined : { file: from, line });
  return { error: { ...rest, ...(place && { elsewhere: place }) } };
}

function movedDiagnostic({ file, ...rest }: Diagnostic, from: string, to: string): Diagnostic {
  const place = file ?? (rest.line === null ? undefined : from);
  return place === undefined || place === to ? rest : { ...rest, file: place };
}

/** The same grade, had another of the files been the program. */
function movedGrade(grade: Grade, from: string, to: string): Grade {
  if (grade.mask === null)
    return { ...grade, diagnostics: grade.diagnostics.map((each) => movedDiagnostic(each, from, to)) };
  const { failure } = grade;
  return failure
    ? { ...grade, failure: { ...failure, run: { ...failure.run, ...movedError(failure.run, from, to) } } }
    : grade;
}

/** How much the student has written that could be wrong: the code of functions, and the values outside them. */
function amountOfWork(problem: Problem, program: Program): number {
  const given = givenParts(problem, program);
  const isOwn = ({ first: at }: { first: number }) => !given.some(({ first, last }) => first <= at && at < last);
  const inBodies = ({ first: at }: { first: number }) =>
    program.routines.some(({ body }) => body.first <= at && at < body.last);
  const own = program.tokens.filter(isOwn);
  const values = own.filter(
    (token) =>
      !inBodies(token) &&
      !NO_VALUES.test(token.parent?.type ?? '') &&
      /literal|integer|float|string|preproc_arg|^[=,]$/.test(token.type),
  );
  const hasFields = own.some(({ type }) => type === 'field_identifier');
  return own.filter(inBodies).length + DECLARED * (values.length + Number(hasFields));
}

function weightOf({ problem, code, grade }: Omit<View, 'weight'>): number {
  const program = tryParse(problem.language, code);
  if (!program) return 1;
  if (grade.mask === null) {
    const [first] = grade.diagnostics;
    const isHere = first !== undefined && first.file === undefined && first.line !== null;
    const misfits = misfitsOf(problem, program, grade.diagnostics);
    const hasMend = misfits.some(({ mends }) => mends.length > 0);
    return (
      1 + SIGNS.error * Number(isHere) + 2 * SIGNS.error * Number(hasMend) + SIGNS.named * Number(misfits.length > 0)
    );
  }
  const { failure } = grade;
  const named = new Set(failure ? codeOf(failure.test).split(/\W+/) : []);
  const signs = [
    failure?.run.error?.line !== undefined && !failure.run.error.elsewhere && SIGNS.crash,
    factsOf(subjectOf(program, problem, failure)).some(({ certain }) => certain) && SIGNS.fact,
    program.routines.some(({ name }) => name !== '' && named.has(name)) && SIGNS.named,
    // A slip in a header's constant could be made up for in the source, so the header goes first.
    program.routines.length === 0 && hasStrangeNumber(problem, program) && SIGNS.oddValue,
  ];
  return signs.reduce<number>((weight, sign) => weight * (sign || 1), amountOfWork(problem, program));
}

function problemFor(problem: Problem, file: SourceFile, named: SourceFile[]): Problem {
  const turned = withFilesOf(problem, [file, ...named.filter((other) => other !== file)]);
  // A problem that names no main file takes the first that was sent.
  const entry = (problem.imported ?? problem).settings.name ?? named[0]?.name;
  return entry && entry !== file.name ? { ...turned, settings: { ...turned.settings, entry } } : turned;
}

/** The likeliest first. `first` is the submission as it was graded. The language must be loaded. */
export function viewsOf(first: Omit<View, 'weight'>, files: SubmittedFiles | undefined): View[] {
  const { problem, grade } = first;
  const from = problem.settings.name;
  const [, ...sent] = files ?? [];
  if (sent.length === 0 || !from) return [{ ...first, weight: 1 }];

  const support = (problem.imported ?? problem).settings.files ?? [];
  const named = [{ name: from, text: first.code }, ...sent];
  const others = sent.filter((file) => isSource(file) && !support.some(({ name }) => name === file.name));
  const views = others.map((file) => ({
    file: file.name,
    problem: problemFor(problem, file, named),
    code: unixLines(file.text),
    grade: movedGrade(grade, from, file.name),
  }));
  const ranked = [{ ...first, file: from }, ...views]
    .map((view) => ({ ...view, weight: weightOf(view) }))
    .sort((a, b) => b.weight - a.weight);
  return ranked.filter(({ weight }, rank) => rank === 0 || weight > 0).slice(0, MAX_FILES);
}
