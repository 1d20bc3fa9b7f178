import { beforeAll, expect, test } from 'vitest';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { loadLanguage, parse } from '../syntax/program.js';
import { AWKWARD } from '../syntax/testing/programs.js';
import { isSlot, joinSymbols, textOfSymbol, transcribe } from './transcript.js';

beforeAll(async () => {
  for (const language of LANGUAGES) await loadLanguage(language);
});

const read = (language: Language, source: string) => transcribe(parse(language, source));

test('names, layout, comments and the order of declarations make no difference in C', () => {
  const one = 'int twice(int x) { return x * 2; }\nint main() { int n, r; n = 1; r = twice(n); return r; }';
  const other = 'int dbl(int v)\n{\n  return v*2; /* why */\n}\nint main() { int b, a; a = 1; b = dbl(a); return b; }';
  const used = (source: string) =>
    read('c', source)
      .symbols.join('|')
      .replace(/int\|local \d\|,\|local \d/, '');
  expect(used(other)).toBe(used(one));
  expect(used(one)).toContain('local 1|=|function 0|(|local 0|)');
});

test('numbers and strings go character by character, and an escape is one', () => {
  expect(read('c', 'int main() { printf("%d \\n", 10); }').symbols.slice(7, -4)).toEqual([
    ...['open "', 'char %', 'char d', 'char  ', 'char \\n', 'close "'],
    ...[',', 'digit 1', 'digit 0'],
  ]);
});

test("Python's blocks are marked, and a line that goes on in brackets is one", () => {
  const { symbols } = read('python', 'def f(a):\n  if a:\n\n      return [a,\n a]\n  return a');
  expect(
    symbols.filter((symbol) => /^(mark|return)/.test(symbol)).map((symbol) => symbol.replace('mark ', '')),
  ).toEqual([
    ...['newline', 'indent', 'newline', 'indent', 'return', 'newline', 'dedent'],
    ...['return', 'newline', 'dedent', 'edge'],
  ]);
});

test.for(LANGUAGES)('%s: the symbols spell the program again, each name where it can be used', (language) => {
  const { symbols, words, wordOf, nameAt } = read(language, AWKWARD[language]);
  const texts = symbols.map((symbol, i) =>
    isSlot(symbol) ? (nameAt(symbol, words[wordOf[i] as number]?.start as number) as string) : textOfSymbol(symbol),
  );
  expect(joinSymbols(symbols, texts)).toEqual(words.map(({ text }) => text));
});

test('a variable has no name outside its scope', () => {
  const source = 'int f(int a) { for (int i = 0; i < a; i++) { a--; } return a; }';
  const { nameAt } = read('java', source);
  expect([nameAt('local 1', source.indexOf('a--')), nameAt('local 1', source.indexOf('return'))]).toEqual([
    'i',
    undefined,
  ]);
});

test.for(['"""', "'''", '"'])('prose between %s is one symbol', (quote) => {
  const { symbols } = transcribe(parse('python', `def f():\n    ${quote}${'Add up. '.repeat(400)}${quote}`));
  expect(symbols.slice(-4)).toEqual(['text 0', 'mark newline', 'mark dedent', 'mark edge']);
});
