import { beforeAll, expect, it } from 'vitest';
import type { Run } from '../../../../sandboxes/sandbox.js';
import { compose, render } from '../../../program/edits/edit.js';
import { loadLanguage, parse } from '../../../program/syntax/program.js';
import { problemOf } from '../../../testing/problems.js';
import { allCauses } from '../../explaining/catalogue.js';
import { factsOf, subjectOf } from './index.js';

beforeAll(() => loadLanguage('c'));

const REFERENCE = 'int main() { char s[9]; while (scanf("%s", s) == 1) puts(s); }';

interface Failing extends Partial<Run> {
  input?: string;
}

function factsIn(code: string, { input = 'add', ...run }: Failing = {}) {
  const problem = problemOf('c', 'stdin', [[input, '7']], { reference: REFERENCE });
  const program = parse('c', code);
  expect(program.hasErrors).toBe(false);
  const failures = problem.tests.map((test) => ({
    number: 1,
    test,
    run: { ending: 'finished', output: '1', ...run } as Run,
  }));
  return factsOf(subjectOf(program, problem, failures[0] ?? null));
}

/** `«wrong¦right»` marks what the first mend changes. */
const side = (code: string, which: '$1' | '$2'): string => code.replace(/«([^»]*?)¦([^»]*)»/g, which);
const squeezed = (code: string): string => code.replace(/\s/g, '');

const list = (body: string): string =>
  `struct node { int v; struct node *next; }; struct node *head; void add(int v) { ${body} }`;
const NEW = 'struct node *n = malloc(sizeof *n); n->v = v;';
const walk = (first: string, body: string, from = 1): string =>
  `void f(int n, int *k) { struct at *a = malloc(n * sizeof *a); ${first} for (int i = ${from}; i < n; i++) { ${body} }
  for (int i = 0; i < n; i++) printf("%d %d", a[i].x, a[i].y); }`;
const words = (body: string): string => `void f(char *s) { ${body} }`;
const sorted = (test: string): string =>
  `int by(struct at *p, struct at *q) { return ${test}; } void f() { qsort(a, 2, 8, by); }`;

// biome-ignore format: one program a line
const CERTAIN: [cause: string, code: string, failing?: Failing][] = [
  ['member-left-unset', walk('a[0].x = 0;', '«¦a[i] = a[i - 1];» if (k[i]) a[i].x = 1; else a[i].y = 1;')],
  ['member-left-unset', walk('', 'switch (k[i]) { case 1: a[i].x = 1; «¦a[i].y = a[i - 1].y;» break; case 2: a[i].y = a[i - 1].y; a[i].x = 2; }')],
  ['same-item', 'void f(struct at *p, int n) { for (int i = 0; i < n; i++) printf("%d", p«->¦[i].»x); }'],
  ['same-item', 'struct at *f(int n) { struct at *p = malloc(n * sizeof *p); for (int i = 0; i < n; i++) p«->¦[i].»x = i; return p; }'],
  ['moved-pointer', 'int *f(int n) { int *p = malloc(n * sizeof *p); «¦int *start = p;» while (n--) *p++ = n; return «p¦start»; }'],
  ['filled-and-unread', 'int *f(int n) { int a[n]; int *p = malloc(n * sizeof *p); while (n--) «a¦p»[n] = n; return p; }'],
  ['self-link', list(`${NEW} «head = n; n->next = head;¦n->next = head; head = n;»`)],
  ['lost-node', list(`${NEW} n->next = head; «¦head = n;»`)],
  ['lost-node', list(`${NEW} «¦n->next = head; head = n;»`)],
  ['list-dropped', list(`${NEW} n->next = «NULL¦head»; head = n;`)],
  ['local-kept', list('struct node «n¦*n = malloc(sizeof(struct node))»; n«.¦->»next = head; head = «&¦»n;')],
  ['hides-global', `${list(`${NEW} n->next = head; «struct node *¦»head = n;`)} int top() { return head->v; }`],
  ['letter-as-variable', "char Y; int f(char c) { return c == «Y¦'Y'»; }"],
  ['stuck-loop', list('struct node *p = head; while (p != NULL) { printf("%d", v); «¦p = p->next;» } head = p;')],
  ['stuck-loop', 'int main() { char s[9]; scanf("%s", s); while (strcmp(s, "end")) { puts("a"); «¦scanf("%s", s);» } }'],
  ['strcmp-result', words('if (strcmp(s, "add")«¦ == 0») puts("a"); else if (strcmp(s, "drop")«¦ == 0») puts("b");')],
  ['strcmp-result', words('if (strcmp(s, "add")«¦ == 0») puts("a"); if (strcmp(s, "drop")«¦ == 0») puts("b");')],
  ['strcmp-result', words('if (strcmp(s, s + 1) «== 1¦> 0») puts("a");')],
  ['newline-kept', 'void f() { char s[20]; while (fgets(s, sizeof s, stdin)) { «¦s[strcspn(s, "\\n")] = \'\\0\';» if (!strcmp(s, "add")) puts("a"); } }'],
  ['misspelt-word', words('if (!strcmp(s, "«Add¦add»") || !strcmp(s, "drop") || !strcmp(s, "end")) puts("a");')],
  ['first-letter', words(`if («s[0] == 'a'¦strcmp(s, "add") == 0») add(); else if («s[0] == 'a'¦strcmp(s, "all") == 0») show();`), { input: 'add all' }],
  ['dangling-else', 'void f(int a, int b) {\n  if (a)«¦{»\n    if (b) g();\n  «¦}»else h();\n}'],
  ['retested', 'void f(int k, int n) { if (n == 1) { if (k) n = 2; } «¦else» if (n == 2) { if (k) n = 1; } }'],
  ['digit-code', words("int n = 0; for (int i = 0; s[i] <= '9'; i++) n = n * 10 + s[i]«¦ - '0'»;")],
  ['reads-one-word', 'int main() { char s[99]; scanf("%«s¦[^\\n]»", s); puts(s); }', { input: 'two words' }],
  ['input-left-unread', 'int main() { int n; «scanf("%d", &n);¦while (scanf("%d", &n) == 1) {» printf("%d", n); «¦}» }', { input: '1\n2\n' }],
  ['end-of-input-missed', 'int main() { int n; while (scanf("%d", &n)«¦ == 1») puts("a"); }', { ending: 'output' }],
  ['end-never-tested', "int main() { int c = 0; while (c != ' '«¦ && c != EOF») { putchar(c); c = getchar(); } }", { ending: 'output' }],
  ['extra-print', 'int main() { int n = 7; «for (int i = 0; i < n; i++) printf("%d\\n", i);¦» printf("%d", n); }', { output: '0\n7' }],
  ['same-operands', sorted('q->y - q->y')],
  ['unlike-members', sorted('p->x - q->«y¦x»')],
  ['broken-swap', 'void f(int *a) { int t = a[0]; a[0] = a[1]; a[1] = «a[0]¦t»; }'],
];

// biome-ignore format: one program a line
const SUSPECTED: typeof CERTAIN = [
  ['input-left-unread', 'int main() { int n; «scanf("%d", &n);¦while (scanf("%d", &n) == 1) {» while (n--) getchar(); puts("a"); «¦}» return 0; }'],
  ['extra-print', 'int main() { int n = 7; «for (int i = 0; i < n; i++) printf("%d\\n", i);¦» printf("%d", n); }', { output: '7\n0' }],
  ['unbraced-body', 'void f(int n) {\n  if (n)«¦{»\n    g();\n    h();«¦}»\n  g();\n}'],
  ['reads-blank', 'void f(int *n, char *c) { scanf("%d«¦ »%c", n, c); }'],
  ['stale-flag', 'void f(int n) { int seen = 0; while (n--) { «¦seen = 0;» for (int j = 2; j < n; j++) if (n % j) seen = 1; printf("%d", seen); } }'],
  ['uneven-reset', 'void f(int n) { int k = 1; while (n--) { k += n; printf("%d", k); k = «0¦1»; } }'],
];

it.each([
  ...CERTAIN.map(([cause, code, failing]) => ({ cause, code, failing, certain: true })),
  ...SUSPECTED.map(([cause, code, failing]) => ({ cause, code, failing, certain: false })),
])('finds $cause, certain: $certain', ({ cause, code: marked, failing, certain }) => {
  const code = side(marked, '$1');
  const [fact] = factsIn(code, failing);
  expect(fact).toMatchObject({ cause, certain });
  const mend = fact?.mends?.find((edit) => edit !== null);
  expect(squeezed(render(code, (mend && compose([mend])) ?? []))).toBe(squeezed(side(marked, '$2')));
  const blanks = JSON.stringify(allCauses()[cause]).match(/(?<=\{)\w+(?=\})/g) ?? [];
  expect(Object.keys({ at: '', ...fact?.names })).toEqual(expect.arrayContaining(blanks));
});

it.each([
  walk('', 'a[i] = a[i - 1]; if (k[i]) a[i].x++; else a[i].y++;'),
  walk('', 'if (k[i] == 1) a[i].x = 1; else a[i].x = 2; if (k[i] == 1) a[i].y = 1; else a[i].y = 2;'),
  'void f(struct at *p, int n) { for (int i = 0; i < n; i++, p++) printf("%d", p->x); }',
  'void f(struct bag *p) { for (int i = 0; i < 3; i++) printf("%d", p->items[i]); }',
  list(`${NEW} n->next = head; head = n;`),
  list(`${NEW} n->next = NULL; if (!head) head = n;`),
  list(`${NEW} head = n; n->next = head; while (n->next != head ) n = n->next;`),
  words('if (strcmp(s, "add")) { if (strcmp(s, "drop")) puts("neither"); }'),
  'void f() { char s[20]; fgets(s, 20, stdin); strtok(s, "\\n"); if (!strcmp(s, "add")) puts("a"); }',
  words("int n = 0; for (int i = 0; s[i] <= '9'; i++) n = n * 10 + s[i] - '0';"),
  "int f(char c) { int n = 0; while ((c = getchar()) <= '9') { c = valueOf(c); n = n * 10 + c; } return n; }",
  "int main() { int c; while ((c = getchar()) != '\\n') putchar(c); }",
  'void f(int a, int b) {\n  if (a)\n    if (b) g();\n    else h();\n  g();\n}',
  'int f(double x) { return x != x; }',
])('sees nothing in %s', (code) => {
  expect(factsIn(code)).toEqual([]);
});
