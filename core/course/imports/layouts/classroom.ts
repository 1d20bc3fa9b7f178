/** GitHub Classroom's autograding settings: the older autograding.json, and the workflow that has replaced it. */

import { z } from 'zod';
import { counted, InputError } from '../../../common/index.js';
import { type Comparison, patternFault } from '../../../problem/index.js';
import { expecting, lowerKeys } from '../../faults.js';
import type { Context } from '../format.js';
import type { Tree } from '../tree.js';
import { type Grader, NO_GRADER, type ProgramTest, programTestOf } from './grader.js';
import { readSettings } from './settings-files.js';
import { peek } from './test-files.js';

const SETTINGS = '.github/classroom/autograding.json';
const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/i;
const GRADER_ACTION = /(classroom-resources|education)\/autograding-(io|command|python)-grader/i;

const text = z
  .union([z.string(), z.number()], expecting('text'))
  .nullish()
  .transform((value) => String(value ?? '').replaceAll('\r\n', '\n'));
const object = <T extends z.ZodRawShape>(shape: T) => z.preprocess(lowerKeys, z.object(shape, expecting('an object')));

const Step = object({ name: text, setup: text, run: text, input: text, output: text, comparison: text });
type Step = z.infer<typeof Step>;
const Settings = object({ tests: z.array(Step, expecting('a list of tests')) });

const Inputs = object({
  'test-name': text,
  'setup-command': text,
  command: text,
  input: text,
  'expected-output': text,
  'comparison-method': text,
});
const Job = object({ steps: z.array(object({ name: text, uses: text, with: Inputs.optional() })).default([]) });
const Workflow = object({ jobs: z.record(z.string(), Job, expecting('the jobs')) });

function workflowSteps(tree: Tree, file: string): Step[] {
  const steps = Object.values(readSettings(tree, file, Workflow).jobs).flatMap((job) => job.steps);
  return steps.flatMap(({ name, uses, with: inputs }) => {
    if (!GRADER_ACTION.test(uses) || !inputs) return [];
    const { 'setup-command': setup, command: run, input, 'expected-output': output } = inputs;
    return { name: inputs['test-name'] || name, setup, run, input, output, comparison: inputs['comparison-method'] };
  });
}

/** The workflow is what GitHub runs, so it comes first. */
export function classroomSettings(tree: Tree): string | undefined {
  const isGrader = (file: string) => WORKFLOW.test(file) && GRADER_ACTION.test(peek(tree, file));
  return tree.everyFile.find(isGrader) ?? tree.find(SETTINGS);
}

function comparisonOf({ comparison }: Step, output: string, place: string): Comparison {
  const method = comparison.trim().toLowerCase();
  if (method === 'exact') return 'lines';
  if (method === 'regex') return { pattern: output };
  if (['included', 'contains', ''].includes(method)) return { contains: [output] };
  throw new InputError(`${place}: "${comparison}" is no comparison. Use exact, included, contains or regex.`);
}

function runOf(step: Step, name: string, place: string, tree: Tree, context: Context): ProgramTest[] {
  // Classroom trims both, and a program that reads a line gets one.
  const [input, output] = [step.input.trim(), step.output.trim()];
  const compare = comparisonOf(step, output, place);
  const fault = typeof compare === 'object' && 'pattern' in compare ? patternFault(output) : undefined;
  if (fault) context.skip(place, fault);
  const described = {
    name,
    public: true,
    compare,
    command: step.run,
    stdin: input && `${input}\n`,
    expected: `${output}\n`,
  };
  return fault ? [] : programTestOf(described, place, tree, context);
}

export function readClassroom(tree: Tree, file: string, context: Context): Grader {
  const steps = WORKFLOW.test(file) ? workflowSteps(tree, file) : readSettings(tree, file, Settings).tests;
  const runs = steps.flatMap((step, at) => {
    const isOwn = step.name !== '' && steps.findIndex(({ name }) => name === step.name) === at;
    const name = (isOwn ? step.name : `${step.name} ${at + 1}`).replace(/[\s\p{Cc}]+/gu, ' ').trim();
    return step.output.trim() ? runOf(step, name, `${tree.label(file)}, ${name}`, tree, context) : [];
  });
  context.read(
    tree.label(file),
    `GitHub Classroom's settings, with ${counted(runs.length, 'test')} of input and output`,
  );
  return { ...NO_GRADER, runs, script: steps.flatMap(({ setup, run }) => [setup, run]).join('\n') };
}
