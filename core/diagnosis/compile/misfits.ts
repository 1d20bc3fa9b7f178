/** Places, in one of the student's files, a compiler error that arises between it and the tests or another file. */
import { isHeader } from '../../../sandboxes/files.js';
import type { Diagnostic } from '../../../sandboxes/sandbox.js';
import type { Problem } from '../../problem/index.js';
import {
  child,
  type Edit,
  lineAt,
  type Node,
  type Program,
  replaceRange,
  together,
  tryParse,
} from '../../program/index.js';
import { type Clue, placeAt } from '../evidence/clue.js';
import { callersOf, codeOf, otherSources, referenceFilesOf } from '../files/context.js';
import { resembles } from './remedies/punctuation.js';
import { agreeingWith, headsOf, madeConstant, prototypeIn } from './signatures.js';
import { type Use, useIn } from './uses.js';

/** Later errors are mostly echoes. */
const MAX_DIAGNOSTICS = 3;

const BETWEEN_FILES: (Use['kind'] | undefined)[] = ['conflict', 'undefined', 'undeclared'];

interface Site {
  problem: Problem;
  program: Program;
  others: Program[];
  name: string;
}

const wordsIn = (text: string): Set<string> => new Set(text.split(/\W+/));
const isInHeader = ({ settings }: Problem): boolean => isHeader(settings.name ?? '');

function clueAt({ program, name }: Site, line: number, cause: string, mends: (Edit | null)[] = [], shown = name): Clue {
  const evidence = { kind: 'warning' } as const;
  const made = mends.filter((mend) => mend !== null);
  return { place: placeAt(program, line), cause, names: { name: shown }, evidence, certain: true, mends: made };
}

/** The token that gives a function, a type or a member this name. */
function definitionOf({ program, name }: Site): Node | undefined {
  const [head] = headsOf(program, name);
  const routine = program.routines.find((each) => each.name === name);
  const declared = program.tokens.find(({ text, field }) => text === name && /^(name|declarator)$/.test(field ?? ''));
  return head?.declarator ?? child(routine?.node, 'name') ?? declared;
}

/** A name of the student's that is nearly the wanted one, and that no test uses. */
function misnamed(site: Site): Clue[] {
  const { problem, program, others, name } = site;
  const tested = wordsIn(problem.tests.map(codeOf).join('\n'));
  const plain = (text: string): string =>
    text
      .replaceAll('_', '')
      .toLowerCase()
      .replace(/^get(?=.)/, '');
  const near = program.tokens.find(
    ({ text, field, parent }) =>
      /^(name|declarator)$/.test(field ?? '') &&
      text !== name &&
      // Tests often name an object after its class, in small letters.
      (!tested.has(text) || (parent?.type.startsWith('class_') && plain(text) === plain(name))) &&
      (plain(text) === plain(name) || resembles(text, name)),
  );
  if (!near) return [];
  const uses = program.tokens.filter(({ text }) => text === near.text);
  const isShared = others.some(({ tokens }) => tokens.some(({ text }) => text === near.text));
  const mend = isShared ? null : together(uses.map((use) => replaceRange(program, use, name)));
  return [clueAt(site, lineAt(program.source, near.start), 'misnamed-function', [mend], near.text)];
}

function unwritten(site: Site): Clue[] {
  const { problem, program, name } = site;
  // The name may be a library's, whose header the tests count on the student's to include.
  const owed = [...referenceFilesOf(problem), ...(problem.starter ?? [])].map(({ text }) => text).join('\n');
  const isOwed = problem.reference === '' || owed.replaceAll(' ', '').includes(name);
  const line = lineAt(program.source, program.source.trimEnd().length);
  return isOwed ? [{ ...clueAt(site, line, 'not-started'), place: { line, within: name } }] : [];
}

function absent(site: Site): Clue[] {
  const { problem, program, others, name } = site;
  const elsewhere = others.flatMap((other) => headsOf(other, name));
  if (definitionOf(site)) return [];
  const prototype = isInHeader(problem) ? prototypeIn(program, elsewhere) : null;
  if (prototype) return [clueAt(site, prototype.line, 'undeclared-function', [prototype.edit])];
  const near = misnamed(site);
  if (near.length > 0 || others.some((other) => definitionOf({ ...site, program: other }))) return near;
  return unwritten(site);
}

function cluesFor(site: Site, kind: Use['kind']): Clue[] {
  const { problem, program, others, name } = site;
  if (kind === 'absent' || kind === 'undeclared') return absent(site);
  const defined = definitionOf(site);
  const line = defined && lineAt(program.source, defined.start);
  if (kind === 'undefined') {
    if (isInHeader(problem)) return [];
    const isWritten = program.routines.some((each) => each.name === name);
    return line && isWritten ? [clueAt(site, line, 'unfit-signature')] : [...misnamed(site), ...unwritten(site)];
  }
  if (!line) return [];
  if (kind === 'private') {
    const keyword = program.tokens.find(
      ({ text, start }) => text === 'private' && lineAt(program.source, start) === line,
    );
    return [clueAt(site, line, 'private-to-tests', [keyword ? replaceRange(program, keyword, 'public') : null])];
  }
  if (kind !== 'conflict') return [clueAt(site, line, 'unfit-signature')];
  const theirs = others.flatMap((other) => headsOf(other, name));
  const mends = headsOf(program, name).flatMap((own) => theirs.map((other) => agreeingWith(own, other)));
  return theirs.length > 0 ? [clueAt(site, line, 'header-disagrees', mends)] : [];
}

/** The compiler names only the class of a constant object. The method is on the line of the test that it points to. */
function notConstant(site: Site, { file, line }: Diagnostic): Clue[] {
  const { problem, program } = site;
  const test = (problem.suites?.shown ?? problem.suites?.all)?.tests.find(({ name }) => name === file);
  const called = test?.text.split('\n')[(line ?? 0) - 1]?.match(/(?<=\.)\w+(?=\s*\()/g) ?? [];
  return called.flatMap((name) =>
    headsOf(program, name)
      .filter(({ declarator }) => declarator.children.at(-1)?.type === 'parameter_list')
      .map((head) =>
        clueAt({ ...site, name }, lineAt(program.source, head.declarator.start), 'method-not-const', [
          madeConstant(head),
        ]),
      ),
  );
}

/** Empty for errors that are wholly within the program, and for those that are another file's to mend. */
export function misfitsOf(problem: Problem, program: Program, diagnostics: readonly Diagnostic[]): Clue[] {
  if (!problem.suites && !problem.settings.files) return [];
  const others = otherSources(problem).flatMap((text) => tryParse(problem.language, text) ?? []);
  const used = wordsIn(callersOf(problem));
  for (const diagnostic of diagnostics.slice(0, MAX_DIAGNOSTICS)) {
    const use = useIn(diagnostic);
    const isOwn = diagnostic.file === undefined && diagnostic.line !== null;
    const isAnothers = problem.settings.files?.some(({ name }) => name === diagnostic.file);
    // What is wrong in the student's own text comes first, and may be why a name is not found.
    if ((isOwn || isAnothers) && !BETWEEN_FILES.includes(use?.kind)) return [];
    // A helper that no test calls should rather be `static`.
    if (use?.kind === 'undeclared' && !problem.tests.some((test) => wordsIn(codeOf(test)).has(use.name))) return [];
    if (!use || (/^\w+$/.test(use.name) && !use.name.startsWith('operator') && !used.has(use.name))) continue;
    const site = { problem, program, others, name: use.name };
    const clues = use.kind === 'const' ? notConstant(site, diagnostic) : cluesFor(site, use.kind);
    if (clues.length > 0) return clues;
  }
  return [];
}
