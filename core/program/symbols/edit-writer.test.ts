import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { compose, render } from '../edits/edit.js';
import { loadLanguage, parse } from '../syntax/program.js';
import { AWKWARD } from '../syntax/testing/programs.js';
import { EditWriter, type SymbolChange } from './edit-writer.js';
import { belongsInString, isInString, shapesBefore } from './shape.js';
import { isMark, isSlot, type Transcript, textOfSymbol, transcribe } from './transcript.js';

beforeAll(async () => {
  for (const language of LANGUAGES) await loadLanguage(language);
});

const read = (language: Language, source: string) => transcribe(parse(language, source));

function written(transcript: Transcript, change: SymbolChange): string | null {
  const edit = new EditWriter(transcript).write(change);
  return edit && render(transcript.program.source, compose([edit]) ?? []);
}

/** The change from the first symbol that differs, which is where the model would make it. */
function changeBetween(before: string[], after: string[]): SymbolChange {
  let [at, tail] = [0, 0];
  while (before[at] === after[at]) at++;
  while (at + tail < Math.min(before.length, after.length) && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { at, removed: before.length - at - tail, symbols: after.slice(at, after.length - tail) };
}

const C =
  'int main() {\n  int n, sum;\n  scanf("%d", &n);\n  while (n>0)\n    sum += n--; /* down */\n  printf("%d", sum);\n}\n';
const PYTHON = 'def f(xs):\n  t = 0\n  for x in xs:\n    t += x  # add\n    return t\n';

test.for([
  ['a format', 'c', C, '"%d", sum', '"%d\\n", sum'],
  ['an operator', 'c', C, 'n>0', 'n>=0'],
  ['a digit', 'c', C, 'n>0', 'n>0 + 1'],
  ['a first value', 'c', C, 'sum;', 'sum = 0;'],
  ['a variable', 'c', C, '"%d", sum', '"%d", n'],
  ['a statement like the next', 'c', C, '  printf(', '  printf("= ");\n  printf('],
  ['a last statement', 'c', C, 'sum);\n', 'sum);\n  return 0;\n'],
  ['a needless statement', 'c', C, '  printf("%d", sum);\n', ''],
  ['a dropped sign', 'c', C, '&n', 'n'],
  ['a line that leaves its loop', 'python', PYTHON, '    return t', '  return t'],
  ['a line after a loop', 'python', PYTHON, 'return t\n', 'return t\n  return -1\n'],
  ['a line within a loop', 'python', PYTHON, '    return t', '    t *= 2\n    return t'],
] as const)("%s is changed in the author's names and layout", ([, language, source, from, to]) => {
  const [transcript, wanted] = [read(language, source), source.replace(from, to)];
  expect(written(transcript, changeBetween(transcript.symbols, read(language, wanted).symbols))).toBe(wanted);
});

test.for(LANGUAGES)('%s: an edit makes the change that the model meant, and no other', (language) => {
  const transcript = read(language, AWKWARD[language]);
  const { symbols } = transcript;
  const shapes = shapesBefore(symbols);
  const shape = (from: number, length: number) => (shapes[from + length] ?? Number.NaN) - (shapes[from] as number);
  // Variables may be numbered anew, and a body may gain braces or a line of its own.
  const gist = (all: string[]) =>
    all
      .filter((each) => !isMark(each) && !isSlot(each) && !/^([{}]|[A-Za-z]\w*)$/.test(each))
      .map(textOfSymbol)
      .join('');
  const [place, length] = [fc.nat(symbols.length - 2), fc.nat(6)];
  let edits = 0;
  const holds = fc.property(place, length, place, length, (at, removed, from, count) => {
    const copied = symbols.slice(from, from + count);
    const position = transcript.words[transcript.wordOf[at] as number]?.start as number;
    if (shape(at, removed) !== shape(from, count)) return;
    if (copied[0] && belongsInString(copied[0]) !== isInString(shapes[at] as number)) return;
    if (copied.some((symbol) => isSlot(symbol) && !transcript.nameAt(symbol, position))) return;
    const result = written(transcript, { at, removed, symbols: copied });
    if (result === null) return;
    edits++;
    expect(gist(read(language, result).symbols)).toEqual(gist(symbols.toSpliced(at, removed, ...copied)));
  });
  fc.assert(holds, { seed: 1, numRuns: 800 });
  expect(edits).toBeGreaterThan(10);
});
