/** A Gradescope autograder's scripts, read as text, and its folders of input and output. */

import { posix } from 'node:path';
import { z } from 'zod';
import { counted } from '../../../common/index.js';
import { lowerKeys } from '../../faults.js';
import type { Context } from '../format.js';
import { subtrees, type Tree } from '../tree.js';
import { type Grader, type ProgramTest, programTestOf } from './grader.js';
import { isCode } from './parts.js';
import { isPart } from './roles.js';
import { readSettings } from './settings-files.js';
import { peek } from './test-files.js';

const SCRIPT = 'run_autograder';
const HIDING_RUNNER = /JSONTestRunner\([^)]*(?<!stdout_)visibility\s*=\s*["'](hidden|after_)/;
const CaseSettings = z.preprocess(lowerKeys, z.object({ visibility: z.string().default('visible') }));

/** The autograder's own folder: this one, or a part of it such as src/ or autograder/. */
export function autograderIn(tree: Tree): Tree | undefined {
  if (tree.find(SCRIPT)) return tree;
  return subtrees(tree).flatMap((folder) => (isPart(folder) && autograderIn(folder)) || [])[0];
}

/** The files that the scripts fetch from the submission, or that a test requires of it. */
function submittedNames(script: string, tests: string): string[] {
  const fetched = script.match(/(?<=submission\/(?:[\w.-]+\/)*)[\w-]+\.\w+/g) ?? [];
  const lists = tests.match(/(?<=check_submitted_files\(\s*\[)[^\]]*/g) ?? [];
  const required = lists.flatMap((list) => list.match(/[\w-]+\.\w+(?=["'])/g) ?? []);
  return [...new Set([...fetched, ...required].filter(isCode))];
}

/** As in Gradescope's "general diff-style" autograder: test_data/NAME/ has input, output, and perhaps its own run.sh. */
function readCase(folder: Tree, grader: Tree, context: Context): ProgramTest[] {
  const read = (tree: Tree, name: string) => tree.find(name) && tree.read(tree.find(name) as string);
  const [expected, settings] = [read(folder, 'output'), folder.find('settings.yml')];
  if (expected === undefined) return [];
  if (folder.find('err')) {
    context.skip(folder.label(), 'it tests standard error, which Rung does not compare');
    return [];
  }
  const described = {
    name: folder.name,
    public: !settings || readSettings(folder, settings, CaseSettings).visibility === 'visible',
    command: read(folder, 'run.sh') ?? read(grader, 'run.sh') ?? '',
    stdin: read(folder, 'input') ?? '',
    expected,
    compare: 'exact' as const,
  };
  return programTestOf(described, folder.label(), grader, context);
}

export function readAutograder(tree: Tree, context: Context): Grader {
  const textOf = (files: string[]) => files.map((file) => peek(tree, file)).join('\n');
  const scripts = tree.files.filter((file) => posix.dirname(file) === '.' && /\.sh$|^run_autograder$/i.test(file));
  const script = textOf(scripts).replace(/^[ \t]*#.*/gm, '');
  const python = textOf(tree.files.filter((file) => /\.py$/i.test(file)));
  const submitted = submittedNames(script, python);
  const handedIn = submitted.length > 0 ? `, which takes ${submitted.join(', ')} from students` : '';
  context.read(tree.label(tree.find(SCRIPT)), `Gradescope's script${handedIn}. It is never run`);

  const cases = tree.enter('test_data');
  const hidesAll = HIDING_RUNNER.test(python);
  const runs = (cases ? subtrees(cases) : []).flatMap((folder) => readCase(folder, tree, context));
  if (cases && runs.length > 0) context.read(cases.label(), `${counted(runs.length, 'test')} of input and output`);
  return { submitted, script, runs, hidesAll };
}
