import { describe, expect, test } from 'vitest';
import { filePart, joinOutcome, statusPart } from '../outcome.js';
import type { Input } from '../sandbox.js';
import { marked, replace } from '../schema/testing/marks.js';
import { cToolchain } from './index.js';
import { among, call, useSandbox } from './testing/agreement.js';

const { sandbox, graded, agreed } = useSandbox(cToolchain);
const HEADERS = '#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n';
const stdin = (text: string, more: Partial<Input> = {}) => ({ kind: 'stdin', text, ...more }) as Input;

test('a call may read input, be answered by what it prints, and list items', async () => {
  const base = marked(`${HEADERS}void echo(void) { printf("%c\\n", getchar()); }`);
  const inputs = [
    call('echo()', { setup: 'echo();', stdin: 'a"', prints: true }),
    call('items(words, 2)', { setup: 'const char *words[] = {"a", NULL};' }),
    call('items((long *)NULL, 0)'),
    call('items((long *)NULL, 1)'),
    call('(uint64_t)-1', { helpers: ['#include <stdint.h>'] }),
  ];
  const settings = among('echo.c', {}, { flags: ['-ansi', '-pedantic', '-Wall', '-Werror'] });
  expect(await agreed(base, [[]], inputs, settings)).toEqual([
    ['"\\"\\n"', '{"a", NULL}', '{}', 'NULL', '18446744073709551615'],
  ]);
});

test("a program's function may have the name of a system call", async () => {
  const base = marked('int write(int n) { return n + 1; }');
  expect(await agreed(base, [[]], [call('write(1)')], among('ring.c', {}))).toEqual([['2']]);
});

test('arguments, files and the exit status belong to one run', async () => {
  const base = marked(`${HEADERS}int main(int argc, char **argv) «{
    if (argc < 3) return 2;
    FILE *in = fopen(argv[1], "r"), *out = fopen(argv[2], "a");
    «fputc(fgetc(in), out);»
    printf("done");
  }»`);
  const looking = { written: ['out'], status: true as const };
  const inputs = [
    stdin('', { args: ['data/in', 'out'], files: [{ name: 'data/in', text: 'x' }], ...looking }),
    stdin('', { args: ['data/in', 'out'], ...looking }),
    stdin('', looking),
    stdin(''),
  ];
  const outcome = (printed: string, text: string | null, status: number) =>
    joinOutcome({ printed, parts: [filePart('out', text), statusPart(status)] });
  const edits = [[], [replace(base, 'fgetc(in)', '65')]];
  const [first] = await agreed(base, edits, inputs, among('copy.c', { 'data/in': 'y' }));
  expect(first).toEqual([outcome('done', 'x', 0), outcome('done', 'y', 0), outcome('', null, 2), 'crashed']);
});

test('a seed holds even if the program seeds from the clock', async () => {
  const base = marked(
    `${HEADERS}int main(void) { if (getchar() > 0) srand(time(0) ^ clock()); printf("%d", rand()); }`,
  );
  const inputs = [stdin('', { seed: 7 }), stdin('y', { seed: 7 }), stdin('y', { seed: 8 })];
  const [[plain, reseeded, other] = []] = (await agreed(base, [[]], inputs, among('dice.c', {}))) as string[][];
  expect([reseeded === plain, other === plain]).toEqual([true, false]);
  expect(await sandbox().sanitize?.(base.source, inputs, among('dice.c', {}))).toEqual([true, true, true]);
});

describe('where leaks count', () => {
  const settings = among('list.c', {}, { leaks: true });
  const source = `${HEADERS}struct node { struct node *next; };
struct node *kept;
struct node *push(struct node *next) {
  struct node *node = malloc(sizeof *node);
  node->next = next;
  return node;
}
void fill(struct node **list) { *list = push(push(NULL)); }
int length(struct node *list) { return list ? 1 + length(list->next) : 0; }
int careless(void) { char *copy = malloc(9); strcpy(copy, "ab"); return strlen(copy); }
int main(void) {
  int choice = getchar();
  struct node *list = push(push(NULL));
  if (choice == 'g') kept = list;
  else if (choice == 'e') exit(0);
  else if (choice == 'a') free(list->next), free(list);
  else free(list);
}`;

  test('lost memory fails a test, at the line that allocated it', async () => {
    const inputs = ['g', 'e', 'a', 'h'].map((text) => stdin(text));
    const error = { message: expect.stringContaining('not freed'), line: 8 };
    expect(await sandbox().execute(source, inputs, settings)).toMatchObject({
      runs: [{ ending: 'finished' }, { ending: 'finished' }, { ending: 'finished' }, { ending: 'crashed', error }],
    });
    expect(await sandbox().sanitize?.(source, inputs, settings)).toEqual([true, true, true, false]);
    expect((await sandbox().inspect?.(source, inputs, settings))?.fault).toMatchObject({
      kind: 'leak',
      line: 8,
      input: 3,
    });
  });

  test("what a call leaves unfreed is not the student's leak", async () => {
    const inputs = [
      call('push(NULL)'),
      call('length(push(push(NULL))) + length(push(NULL))'),
      call('length(list)', { setup: 'struct node *list; fill(&list); malloc(1);' }),
      call('careless()'),
      call('0', { setup: 'struct node *list; fill(&list); free(list);' }),
    ];
    expect(await graded(source, inputs, settings)).toEqual(['(a pointer)', '3', '2', 'crashed', 'crashed']);
  });
});
