import type { Problem } from '../../../problem/index.js';
import { fieldsOf, type Program } from '../../../program/index.js';
import { callersOf, referencesOf } from '../../files/context.js';

const known = new WeakMap<Program, Set<string>>();

function declaredIn(program: Program): string[] {
  const isDeclared = ({ field, parent }: Program['tokens'][number]): boolean =>
    /^(name|declarator)$/.test(field ?? '') &&
    /^(preproc_|enum|type_def|(class|struct|record|function)_)/.test(parent?.type ?? '');
  return [...fieldsOf(program).map(({ name }) => name), ...program.tokens.filter(isDeclared).map(({ text }) => text)];
}

/** The fields, constants, types and helpers of a suite's reference that the student's files and the tests do not have. */
export function namesOnlyIn(problem: Problem, student: Program): Set<string> {
  let names = known.get(student);
  if (!names) {
    const used = new Set(problem.suites ? `${student.source} ${callersOf(problem)}`.split(/\W+/) : []);
    names = new Set(
      problem.suites
        ? referencesOf(problem)
            .flatMap(declaredIn)
            .filter((name) => !used.has(name))
        : [],
    );
    known.set(student, names);
  }
  return names;
}
