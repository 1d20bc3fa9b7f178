import { expect, test } from 'vitest';
import { loadLanguage, parse } from '../../program/syntax/program.js';
import { describeStep } from './describe.js';

test('a step leads with the code that is wrong, then what is added, then declarations', async () => {
  await loadLanguage('c');
  const before = 'int f(int n) {\n  int i;\n  n++;\n  i = n;\n  return i;\n}';
  const after = 'int f(int n) {\n  int i;\n  int k;\n  n++;\n  k = 2;\n  i = n;\n  return k;\n}';
  const { changes } = describeStep(parse('c', before), after);
  expect(changes.map(({ operation, line }) => `${operation} ${line}`)).toEqual(['replace 5', 'insert 4', 'insert 3']);
});
