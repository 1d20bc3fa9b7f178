import type { Input } from '../../../sandboxes/sandbox.js';
import {
  checksOf,
  disclosureCheck,
  type InputSpace,
  inputKey,
  inputSpaceOf,
  isShowable,
  type Problem,
  type Test,
} from '../../problem/index.js';
import type { RepairTask } from '../search/task.js';

export interface KnownInputs extends InputSpace {
  /** Whether it may be put before a student as made up: it is short, is no test, and gives no hidden one away. */
  mayShow(input: Input): boolean;
}

/** `items(array, 3)` looks at as many items as its test's answer had, which other data need not give. */
const hasFixedCount = ({ kind, text }: Input): boolean => kind === 'call' && text.startsWith('items(');

/** A thread keeps its problems and their indexes between requests. */
const cache = new WeakMap<Test[], { tests: Problem['tests']; known: KnownInputs }>();

export function knownInputs({ problem, index: { extraTests } }: RepairTask): KnownInputs {
  const cached = cache.get(extraTests);
  if (cached?.tests === problem.tests) return cached.known;
  const discloses = disclosureCheck(problem);
  const checks = problem.tests.flatMap((test) => (test.public ? checksOf(test) : []));
  const shown = new Set(checks.flatMap(({ input }) => (isShowable(input) ? inputKey(input) : [])));
  const mayShow = (input: Input): boolean =>
    isShowable(input) && !shown.has(inputKey(input)) && !hasFixedCount(input) && !discloses(input);
  const known = { ...inputSpaceOf(problem, extraTests), mayShow };
  cache.set(extraTests, { tests: problem.tests, known });
  return known;
}
