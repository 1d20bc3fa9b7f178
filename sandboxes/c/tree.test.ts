import { describe, expect, test } from 'vitest';
import type { Input } from '../sandbox.js';
import { marked, replace } from '../schema/testing/marks.js';
import { flatten } from './includes.js';
import { cToolchain } from './index.js';
import { among, call, useSandbox } from './testing/agreement.js';

const { sandbox, graded, screened, agreed } = useSandbox(cToolchain);
const flags = '-std=c99 -Wall -Wextra -pedantic -Werror -Wmissing-declarations'.split(' ');
const EMPTY: Input[] = [{ kind: 'stdin', text: '' }];

const header = marked(`#ifndef _STOCK_H
#define _STOCK_H
#include <stddef.h>
#define BOX 12
typedef enum { LOW, HIGH } level_t;
int boxes(int items);
int *shares(int total, size_t *count);
static inline level_t level(int n) «{ «return n > BOX ? HIGH : LOW;» }»
#endif
`);
const source = marked(`#include "stock.h"
#include <stdlib.h>
#include <round.h>
static int spare = 0;
static int twice(int n) { return 2 * n; }
int boxes(int items) «{ «return round_up(items + spare, BOX);» }»
int *shares(int total, size_t *count) «{
  int *each = calloc(*count = 2, sizeof *each);
  «each[0] = twice(total);»
  «return each;»
}»
`);
const LIBRARY = {
  'lib/round.h': 'int round_up(int n, int size);\n',
  'lib/round.c': '#include "round.h"\nint round_up(int n, int size) {\n  return (n + size - 1) / size;\n}\n',
};
const helpers = ['#include "stock.h"'];
const CALLS = [
  call('boxes(13)', { helpers }),
  call('level(12)', { helpers, setup: 'int unused;' }),
  call('items(shares(4, &n), n)', { helpers, setup: 'size_t n = 0;' }),
];
const asSource = among('stock.c', { 'include/stock.h': header.source, ...LIBRARY }, { flags });
const asHeader = among('include/stock.h', { 'stock.c': source.source, ...LIBRARY }, { flags, entry: 'stock.c' });

describe('a program of several files', () => {
  test('is screened as it is graded, in a source', async () => {
    const edits = [
      replace(source, 'twice(total)', 'total'),
      replace(source, 'spare = 0', 'spare = 12'),
      replace(source, '2 * n', '3 * n'),
      replace(source, 'int boxes(int items)', 'long boxes(int items)'),
    ];
    const [first] = await agreed(source, [[], ...edits.map((edit) => [edit])], CALLS, { ...asSource, flags: [] });
    expect(first).toEqual(['2', '0', '{8, 0}']);
  });

  test('is screened as it is graded, and covered, in a header', async () => {
    const edits = [replace(header, 'n > BOX', 'n >= BOX'), replace(header, '12', '3'), replace(header, '12', '13')];
    await agreed(
      header,
      edits.map((edit) => [edit]),
      CALLS,
      asHeader,
    );
    expect(await sandbox().cover(header, CALLS, [99, 99, 99], asHeader)).toEqual([[], [8], []]);
  });

  test('is screened on further calls once its candidates have been compiled for a few', async () => {
    const edits = ['12', '24'].map((spare) => [replace(source, 'spare = 0', `spare = ${spare}`)]);
    await screened(source, [[]], CALLS, asSource);
    expect(await screened(source, edits, CALLS.slice(1, 2), asSource)).toEqual([['0'], ['0']]);
    expect(await screened(source, edits, CALLS.slice(0, 2), asSource)).toEqual([
      ['3', '0'],
      ['4', '0'],
    ]);
  });

  test('does not share its private names with calls that include its header', async () => {
    const inputs = [call('twice(boxes(1))', { helpers: [...helpers, 'int twice(int n) { return -n; }'] })];
    const edits = ['12', '24'].map((spare) => [replace(source, 'spare = 0', `spare = ${spare}`)]);
    expect(await agreed(source, edits, inputs, asSource)).toEqual([['-2'], ['-3']]);
  });

  test('lends all its names to calls that include nothing', async () => {
    expect(await graded(header.source, [call('twice(BOX)')], asHeader)).toEqual(['24']);
  });

  test('may include a source, which is then not linked as well', async () => {
    const settings = among('two words.c', { 'main.c': '#include "two words.c"\nint main(void) { return f(); }' });
    expect(await graded('int f(void) { return 0; }', EMPTY, { ...settings, entry: 'main.c' })).toEqual(['']);
    expect(await graded('\nint f(void) { return x; }', EMPTY, settings)).toMatchObject([{ line: 2 }]);
  });

  test('has errors in the file where they are', async () => {
    const broken = header.source.replace('int boxes', 'nit boxes');
    const beside = among('stock.c', { 'include/stock.h': broken, ...LIBRARY });
    const error = { message: expect.stringContaining('nit'), line: 6, column: 1 };
    expect(await graded(broken, CALLS, asHeader)).toEqual([error]);
    expect(await graded(source.source, CALLS, beside)).toEqual([{ ...error, file: 'include/stock.h' }]);
  });

  test('is told what it declares and does not define, or defines twice', async () => {
    const message = "undefined reference to 'boxes': the tests call it, and it is declared but not defined";
    expect(await graded('#include "stock.h"\n', CALLS.slice(0, 1), asSource)).toEqual([
      { message, file: 'include/stock.h', line: 6, column: null },
    ]);
    expect(await graded(`int total;\n${header.source}`, CALLS, asHeader)).toEqual([
      { message: "multiple definition of 'total'", line: 1, column: null },
    ]);
  });

  test('has its faults and warnings placed by file', async () => {
    const dividing = source.source.replace('spare, BOX', 'spare, 0');
    expect((await sandbox().inspect?.(dividing, CALLS, asSource))?.fault).toMatchObject({
      kind: 'division-by-zero',
      line: 6,
      elsewhere: { file: 'lib/round.c', line: 3 },
    });
    const assigning = header.source.replace('return n > BOX ?', 'if (n = 1) n++; return n ?');
    expect(await sandbox().warnings?.(assigning, CALLS, asHeader)).toMatchObject([
      { kind: 'assignment-as-test', line: 8 },
    ]);
  });
});

test('a header is inlined once, without its guard, and lines keep their places', () => {
  const files = [
    { name: 'a.c', text: '#include "a.h"\r\n#include "a.h"\r\nint b;' },
    { name: 'a.h', text: '\uFEFF/* mine */\r\n#ifndef A\r\n#define A\r\nint a;\r\n#endif // A\r\n' },
  ];
  expect(flatten(files.slice(0, 1), files).split(/\r?\n/).join('|')).toBe(
    '#line 1 "a.c"|#line 1 "a.h"|/* mine */|||int a;|||#line 2 "a.c"|#line 3 "a.c"|int b;|',
  );
});
