/** Kattis problem packages, in the legacy format and that of 2025-09. */
import { toolchainOf } from '../../../sandboxes/index.js';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { InputError } from '../../input-error.js';
import { type Context, type Format, type Offer, PROBLEM_DEFAULTS, plural, Unsupported } from '../format.js';
import { readProgram } from '../programs.js';
import { cpuMsOf } from '../tests.js';
import { languageOf, subtrees, type Tree } from '../tree.js';
import { readManifest } from './manifest.js';
import { readTests } from './tests.js';
import { readValidator } from './validator.js';

const STATEMENTS = ['problem.en.md', 'problem.md', 'problem.en.tex', 'problem.tex'];
const PROBLEM_NAME = /\\problemname\{(.*)\}/;
/** As contest judges build programs. Tests that were sized for that are too slow without it. */
const FLAGS: Partial<Record<Language, string[]>> = { c: ['-O2'], cpp: ['-O2'] };

const isPackage = (tree: Tree): boolean => tree.find('problem.yaml') !== undefined && tree.enter('data') !== undefined;
const isAccepted = (file: string): boolean => /^accepted\//i.test(file);

/** LaTeX's sections and emphasis, as Markdown. Mathematics stays as it is written. */
function fromLatex(text: string): string {
  return text
    .replace(PROBLEM_NAME, '')
    .replace(/^[ \t]*%.*\n?|(?<!\\)%.*|\\(?:begin|end)\{(?:itemize|enumerate|center)\}/gm, '')
    .replace(/\\(?:sub)?section\*?\{(.*)\}/g, '## $1')
    .replace(/\\texttt\{([^{}]*)\}/g, '`$1`')
    .replace(/\\(?:emph|textit|textbf)\{([^{}]*)\}/g, '*$1*')
    .replace(/\\item\b/g, '-')
    .replace(/\\([%&#_])/g, '$1')
    .trim();
}

function readStatement(tree: Tree, context: Context): { statement: string; title?: string } {
  const folder = tree.enter('statement') ?? tree.enter('problem_statement');
  const file = folder?.find(...STATEMENTS) ?? folder?.files.find((each) => /^problem\.[\w-]+\.(md|tex)$/i.test(each));
  if (!folder || !file) {
    context.skip(tree.label('statement'), 'none in Markdown or LaTeX, so students will see only the title');
    return { statement: '' };
  }
  context.read(folder.label(file), 'the statement');
  const text = folder.read(file);
  return /\.tex$/i.test(file)
    ? { statement: fromLatex(text), title: PROBLEM_NAME.exec(text)?.[1] }
    : { statement: text };
}

/** The submissions that are one source file, whether or not it has a folder of its own. */
function singleFiles(submissions: Tree): string[] {
  const sources = submissions.files.filter((file) => languageOf(file) && file.includes('/'));
  const home = (file: string) => file.split('/').slice(0, 2).join('/');
  return sources.filter((file) => !sources.some((other) => other !== file && home(other) === home(file)));
}

function readSubmissions(tree: Tree, place: string, context: Context) {
  const folder = tree.enter('submissions');
  if (!folder?.files.some(isAccepted)) {
    throw new InputError(
      `${place}: submissions/accepted/ holds no solution. Add one, for Rung to use as the reference.`,
    );
  }
  const files = singleFiles(folder);
  const accepted = (language: Language) => files.filter((file) => isAccepted(file) && languageOf(file) === language);
  const commonest = LANGUAGES.toReversed().sort((a, b) => accepted(b).length - accepted(a).length)[0] as Language;
  const language = context.options.language ?? commonest;
  const [reference] = accepted(language);
  const { name } = toolchainOf(language);
  if (!reference) {
    throw new Unsupported(
      place,
      `no accepted submission is one file of ${context.options.language ? name : 'C, C++, Java or Python'}`,
    );
  }

  const others = files.filter((file) => file !== reference && languageOf(file) === language);
  for (const file of folder.files.filter(
    (each) => each.includes('/') && each !== reference && !others.includes(each),
  )) {
    context.skip(
      folder.label(file),
      `not a single file of ${name}, the problem's language. --language chooses another`,
    );
  }
  const programs = context.options.history ? others.flatMap((file) => readProgram(folder, file, context) ?? []) : [];
  context.read(folder.label(reference), 'the reference solution');
  if (programs.length > 0) context.read(folder.label(), `${plural(programs.length, 'further program')}, as history`);
  return { language, reference: folder.read(reference), programs };
}

function readPackage(tree: Tree, context: Context): ReturnType<Offer['read']> {
  const id = tree.name;
  const manifest = readManifest(tree, id);
  const { language, reference, programs } = readSubmissions(tree, id, context);
  if (
    tree
      .enter('include')
      ?.folders.some((name) => name === 'default' || name.replace(/^python3$/, 'python') === language)
  ) {
    throw new Unsupported(id, 'it adds files of its own to each submission, in include/');
  }
  const validator = readValidator(tree, manifest, id, context);
  const { statement, title } = readStatement(tree, context);
  const problem = {
    ...PROBLEM_DEFAULTS,
    id,
    place: id,
    title: manifest.name ?? title ?? id,
    language,
    statement: manifest.fill(statement),
    reference: manifest.fill(reference),
    flags: FLAGS[language] ?? [],
    cpuMs: cpuMsOf(manifest.seconds, id, context),
    ...readTests(tree.enter('data') as Tree, manifest, validator !== undefined, context),
    ...(validator && { validator }),
  };
  return { problem, programs: programs.map(manifest.fill) };
}

/** One package, a folder of them, or a contest that keeps them in problems/. */
function packagesIn(tree: Tree): Tree[] {
  return isPackage(tree) ? [tree] : subtrees(tree.enter('problems') ?? tree).filter(isPackage);
}

export const kattis: Format = {
  id: 'kattis',
  name: 'Kattis problem packages',
  recognises: (tree) => packagesIn(tree).length > 0,
  offers(tree, context) {
    for (const folder of isPackage(tree) ? [] : subtrees(tree.enter('problems') ?? tree)) {
      if (!isPackage(folder)) context.skip(folder.label(), 'not a package, which has problem.yaml and data/');
    }
    return packagesIn(tree).map((each) => ({ id: each.name, aliases: [], read: () => readPackage(each, context) }));
  },
};
