/** An Exercism exercise, as its track keeps it or as a student downloads it, or a whole track. */

import { posix } from 'node:path';
import { z } from 'zod';
import { isHeader } from '../../../../sandboxes/files.js';
import { InputError } from '../../../common/index.js';
import { expecting, lowerKeys } from '../../faults.js';
import { type Context, type Format, type Offer, Unsupported } from '../format.js';
import { languageOf, stemOf, subtrees, type Tree } from '../tree.js';
import { type Assignment, offerOf, placeOf, problemOf } from './assignment.js';
import { INCLUDE, isCode, isMachinery, nameOf, type Part, partOf, usableParts } from './parts.js';
import { readReference } from './read-assignment.js';
import { readSettings } from './settings-files.js';

const CONFIGS = ['.meta/config.json', '.exercism/config.json'];
const DOCS = ['introduction.md', 'introduction.append.md', 'instructions.md', 'instructions.append.md'];
const EXAMPLE = /^(example|exemplar)$/i;
const FOR_TESTS = /(^|\/)test|_test\.\w+$/i;

const paths = z.array(z.string(expecting('a path')), expecting('a list of paths')).default([]);
const Files = z.object(
  { solution: paths, test: paths, example: paths, exemplar: paths, editor: paths },
  expecting('the lists of solution, test and example files'),
);
const Config = z.preprocess(lowerKeys, z.object({ files: z.preprocess(lowerKeys, Files) }, expecting('an object')));

/** `example.c` stands for the starter's C file, and `example.h` for its header, also where one includes the other. */
function solutionOf(examples: Part[], starter: Part[]): Part[] {
  const placeFor = ({ path }: Part) => {
    const own = nameOf(posix.basename(path));
    const namesake = starter.find(({ name }) => posix.basename(name).toLowerCase() === own.toLowerCase());
    const alike =
      examples.length === 1 || EXAMPLE.test(stemOf(own))
        ? starter.find(({ name }) => isHeader(name) === isHeader(own))
        : undefined;
    return (namesake ?? alike)?.name ?? own;
  };
  const names = new Map(examples.map((part) => [posix.basename(part.path), placeFor(part)]));
  const rename = (text: string) => text.replace(INCLUDE, (included) => names.get(included) ?? included);
  return examples.map((part) => ({ ...part, name: placeFor(part), text: rename(part.text) }));
}

function statementOf(tree: Tree): Part[] {
  const docs = DOCS.flatMap((file) => tree.find(`.docs/${file}`) ?? []);
  return (docs.length > 0 ? docs : [tree.find('README.md') ?? []].flat()).map((file) => partOf(tree, file));
}

function readExercise(tree: Tree, context: Context): Assignment {
  const config = tree.find(...CONFIGS) as string;
  const files = readSettings(tree, config, Config).files;
  const present = (listed: string[]) =>
    listed.flatMap((file) => tree.find(posix.normalize(file.replaceAll('\\', '/'))) ?? []);
  const read = (listed: string[]) => present(listed).map((file) => partOf(tree, file));
  const language = [...files.solution, ...files.test].map(languageOf).find(Boolean);
  if (!language) throw new Unsupported(placeOf(tree), 'not in C, C++, Java or Python');
  const missing = files.test.find((file) => present([file]).length === 0);
  if (missing) throw new InputError(`${tree.label(config)}: it lists ${missing}, which is missing. Put it back.`);

  // Some tracks leave it to the student to create a file.
  const starter = files.solution
    .filter(isCode)
    .map((file) => read([file])[0] ?? { path: file, label: tree.label(file), name: nameOf(file), text: '' })
    .sort((a, b) => Number(isHeader(a.name)) - Number(isHeader(b.name)));
  const listed = new Set(present([...files.solution, ...files.test, ...files.example, ...files.exemplar]));
  const rest = usableParts(
    tree,
    tree.files.filter((file) => !listed.has(file) && !isMachinery(file)),
    context,
  );
  const isGiven = ({ path }: Part) => present(files.editor).includes(path) || !FOR_TESTS.test(path);
  const given = rest.filter(isGiven);
  // A Java reference may have classes that the list leaves out.
  const unlisted = tree.everyFile.filter((file) => /^\.meta\/src\/reference\/.*\.java$/i.test(file));
  const examples =
    readReference(language, context) ?? read([...new Set(present([...files.example, ...files.exemplar, ...unlisted]))]);
  return {
    tree,
    language,
    title: tree.name.replace(/[-_]+/g, ' ').replace(/(?<=^| )\w/g, (letter) => letter.toUpperCase()),
    statement: statementOf(tree),
    starter,
    solution: solutionOf(examples, starter).filter(({ name }) => !given.some((part) => part.name === name)),
    given,
    tests: read(files.test),
    aids: rest.filter((part) => !isGiven(part)),
    runs: [],
    hidesAll: false,
    script: '',
  };
}

/** From an exercise, a folder of them, `exercises/` or the track's root. */
function exercisesIn(tree: Tree): Tree[] {
  if (tree.find(...CONFIGS)) return [tree];
  const top = tree.enter('exercises') ?? tree;
  const kinds = ['concept', 'practice'].flatMap((kind) => top.enter(kind) ?? []);
  return (kinds.length > 0 ? kinds : [top]).flatMap(subtrees).filter((folder) => folder.find(...CONFIGS));
}

function offers(tree: Tree, context: Context): Offer[] {
  const exercises = exercisesIn(tree);
  return exercises.map((folder) =>
    offerOf(folder.name, folder, exercises.length === 1, () =>
      problemOf(folder.name, readExercise(folder, context), context),
    ),
  );
}

export const exercism: Format = {
  id: 'exercism',
  name: 'Exercism exercises',
  recognises: (tree) => exercisesIn(tree).length > 0,
  offers,
};
