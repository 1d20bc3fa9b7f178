import { expect, it } from 'vitest';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { detectLanguage } from './detect.js';

const PROGRAMS: Record<Language, string> = {
  c: '#include <stdio.h>\nint main(void) {\n  int n;\n  scanf("%d", &n);\n  printf("%d", n);\n}\n',
  cpp: '#include <iostream>\nusing namespace std;\nint main() {\n  int n;\n  cin >> n;\n  cout << n;\n}\n',
  java: 'public boolean big(int n) {\n  return n > 9;\n}\n',
  python: 'def twice(n):\n    return n * 2\n',
};

const PAIRS = LANGUAGES.flatMap((written) => LANGUAGES.map((expected) => [written, expected] as const));

it.each(PAIRS)('reads %s given to a %s problem', async (written, expected) => {
  const isAtHome = written === expected || (written === 'c' && expected === 'cpp');
  expect(await detectLanguage(PROGRAMS[written], expected)).toBe(isAtHome ? null : written);
});

it.each(LANGUAGES)('takes no lost character in %s for another language', async (language) => {
  const code = PROGRAMS[language];
  for (let at = 0; at < code.length; at++) {
    expect(await detectLanguage(code.slice(0, at) + code.slice(at + 1), language)).toBeNull();
  }
});

it('ignores one borrowed habit, comments and strings', async () => {
  expect(await detectLanguage('public int f(int n) {\n  printf("%d", n);\n}', 'java')).toBeNull();
  expect(await detectLanguage('int f(int n) {\n  print(n)\n}', 'c')).toBeNull();
  expect(await detectLanguage('/* std::cout << x; cin >> x */ int f() { puts("cout << std::endl") }', 'c')).toBeNull();
});
