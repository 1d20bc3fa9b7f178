/** Kattis problem packages, in the legacy format and that of 2025-09. */
import { toolchainOf } from '../../../../sandboxes/index.js';
import { LANGUAGES, type Language } from '../../../../sandboxes/sandbox.js';
import { counted, InputError } from '../../../common/index.js';
import { isArchive } from '../archive.js';
import { type Context, type Format, type Offer, PROBLEM_DEFAULTS, Unsupported } from '../format.js';
import { readProgram } from '../programs.js';
import { cpuMsOf, givenReference } from '../tests.js';
import { subtrees, type Tree } from '../tree.js';
import { kattisLanguageOf } from './language.js';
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
  const sources = submissions.files.filter((file) => kattisLanguageOf(file) && file.includes('/'));
  const home = (file: string) => file.split('/').slice(0, 2).join('/');
  return sources.filter((file) => !sources.some((other) => other !== file && home(other) === home(file)));
}

/** The one asked for, or else that of the most accepted submissions. */
function languageAmong(files: string[], { options }: Context): Language {
  const count = (language: Language) =>
    files.filter((file) => isAccepted(file) && kattisLanguageOf(file) === language).length;
  return options.language ?? (LANGUAGES.toReversed().sort((a, b) => count(b) - count(a))[0] as Language);
}

/** Packages often hold accepted programs that do not run here, such as ones in Python 2, so each is a possible reference. */
function readSubmissions(tree: Tree, place: string, context: Context) {
  const folder = tree.enter('submissions');
  const given = givenReference(context);
  if (!folder && given) return { language: given.language, references: [given.code], programs: [] };
  if (!folder || !(given || folder.files.some(isAccepted))) {
    throw new InputError(`${place}: submissions/accepted/ holds no solution. Add one, or name one with --reference.`);
  }
  const files = singleFiles(folder);
  const language = given?.language ?? languageAmong(files, context);
  const { name } = toolchainOf(language);
  const usable = files.filter((file) => kattisLanguageOf(file) === language);
  for (const file of folder.files.filter((each) => each.includes('/') && !usable.includes(each))) {
    context.skip(
      folder.label(file),
      `not a single file of ${name}, the problem's language. --language chooses another`,
    );
  }

  const read = usable.flatMap((file) => {
    const code = readProgram(folder, file, context);
    return code === undefined ? [] : [{ file, label: folder.label(file), code }];
  });
  const references = given ? [given] : read.filter(({ file }) => isAccepted(file));
  if (!references[0]) {
    const wanted = context.options.language ? name : 'C, C++, Java or Python';
    throw new Unsupported(place, `no accepted submission is one file of ${wanted}`);
  }
  const programs = context.options.history ? read.filter((each) => each !== references[0]) : [];
  context.read(
    references[0].label,
    `the reference solution${references.length > 1 ? ', or else the next that passes' : ''}`,
  );
  if (programs.length > 0) context.read(folder.label(), `${counted(programs.length, 'further program')}, as history`);
  return { language, references: references.map(({ code }) => code), programs: programs.map(({ code }) => code) };
}

function readPackage(tree: Tree, context: Context): ReturnType<Offer['read']> {
  const id = tree.name;
  const manifest = readManifest(tree, id);
  const { language, references, programs } = readSubmissions(tree, id, context);
  const [reference = '', ...spares] = references.map(manifest.fill);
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
    reference,
    spares,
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
    for (const file of isPackage(tree) ? [] : tree.files.filter((each) => isArchive(each) && !each.includes('/'))) {
      context.skip(tree.label(file), 'an archive beside unpacked packages. Import it on its own');
    }
    return packagesIn(tree).map((each) => ({ id: each.name, aliases: [], read: () => readPackage(each, context) }));
  },
};
