import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LANGUAGES } from '../../../sandboxes/sandbox.js';
import { explainDiagnostic } from './explain.js';
import { COMPILERS } from './languages/index.js';

it('quotes an unknown error without the flag or the corrected name', () => {
  const message = "'struct p' has no member named 'nme'; did you mean 'name'? [-Werror=other]";
  expect(explainDiagnostic('c', { message, line: 1, column: 1 }, 'p.nme;')).toEqual({
    line: 1,
    explanation: "The compiler cannot accept this. In its own words: 'struct p' has no member named 'nme'",
  });
});

it('finds the line of a call that the linker could not resolve', () => {
  const diagnostic = { message: "undefined reference to `print'", line: null, column: null };
  const code = '/* print it */\nint main(void) {\n  print("x");\n}\n';
  expect(explainDiagnostic('c', diagnostic, code)).toEqual({
    line: 3,
    explanation: expect.stringContaining('"print"'),
  });
});

const MISFIT = "The tests cannot call your code. Check the method's name, parameters and return type: ";

it.each([
  ['java', `${MISFIT}cannot find symbol\n  symbol: class Tin\n  location: class TinTest`, 'a class named "Tin"'],
  ['java', `${MISFIT}constructor Tin in class Tin cannot be applied to given types;`, 'make a new Tin, and'],
  ['java', `${MISFIT}cannot find symbol\n  symbol: method add(int)\n  location: variable t of type Tin`, 'class Tin'],
  ['cpp', "The tests use 'add' in 'tin', which tin.h does not declare", /^The tests use 'add'/],
  ['c', "no previous declaration for 'add'", 'semicolon'],
] as const)('says what the tests lack, or a header: %s %s', (language, message, said) => {
  expect(explainDiagnostic(language, { message, line: 1, column: 1 }, 'int add(int n)\n#endif\n').explanation).toMatch(
    said,
  );
});

it('fills only groups that the pattern has', () => {
  for (const { pattern, says } of Object.values(COMPILERS).flatMap(({ faults }) => faults)) {
    for (const [, group] of says.matchAll(/\{(\w+)\}/g)) expect(pattern.source).toContain(`(?<${group}>`);
  }
});

it('never names a line that the program lacks', () => {
  const messages = fc.oneof(
    fc.string(),
    fc.constantFrom("expected ';' before 'x'", 'reached end of file while parsing'),
  );
  const programs = fc.string({ unit: fc.constantFrom(...'x{};\n "') });
  const property = fc.property(
    fc.constantFrom(...LANGUAGES),
    messages,
    programs,
    fc.integer({ min: 1, max: 9 }),
    (language, message, code, line) => {
      expect(explainDiagnostic(language, { message, line, column: null }, code).line).toBeLessThanOrEqual(
        code.split('\n').length,
      );
    },
  );
  fc.assert(property, { seed: 1 });
});
