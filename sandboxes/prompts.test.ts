import { describe, expect, it, onTestFinished } from 'vitest';
import { openSandbox } from './index.js';
import { dropPrompts, markedLike, promptMarks } from './prompts.js';

const settings = { flags: ['-Wall', '-Werror'], prelude: '', cpuMs: 2000, quietPrompts: true };
const inputs = [{ kind: 'stdin', text: '2\n3\n' }];

const C = `#include <stdio.h>
int main(void) {
  int sum = 0;
  for (int i = 1; i <= 2; i++) {
    printf("Number %d: ", i);
    fflush(stdout);
    int x;
    if (scanf("%d", &x) != 1) return 1;
    sum += x;
  }
  printf("Number %d: ", sum);
  puts("done");
}`;

const PROGRAMS = {
  c: C,
  java: `public class Main { public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println("Give a number");
    int a = Integer.valueOf(in.nextLine());
    System.out.print("What goes with " + a + "? ");
    int b = in.nextInt();
    System.out.println("Number " + (a + b) + ": done");
  } }`,
  python: `print("Enter two numbers.")
a = int(input())
print('And then:', end=' ')  # on the same line
b = int(input("> "))
print(f"Number {a + b}: done")`,
};

describe('prompts that do not count', () => {
  it.each(Object.entries(PROGRAMS))('are left out of what a %s program prints', async (language, source) => {
    const sandbox = await openSandbox(language);
    onTestFinished(() => sandbox.close());
    const { runs } = await sandbox.execute(source, inputs, language === 'c' ? settings : { ...settings, flags: [] });
    expect(runs[0].output).toBe('Number 5: done\n');
  });

  it('are left out in screening, where edits after them still land', async () => {
    const sandbox = await openSandbox('c');
    onTestFinished(() => sandbox.close());
    const start = C.indexOf('sum += x;');
    const span = { start, end: start + 'sum += x;'.length };
    const base = { source: C, slots: [{ kind: 'statement', ...span }] };
    const candidates = [[{ ...span, text: 'sum -= x;' }]];
    const screening = { base, candidates, inputs, stepLimits: [1000], outputLimit: 20, deadline: Infinity };
    const [runs] = await sandbox.screen(screening, settings);
    expect(runs[0]).toMatchObject({ ending: 'finished', output: 'Number -5: done\n' });
  });

  it.each([
    'cout << "Enter n:" << endl;\ncin >> n;',
    'std::cout << "Row " << i\n  << "? ";\nwhile (std::getline(std::cin, line)) {}',
    'print(f"Age of {p[0]}:", end=" ")\nage = input()',
    'print("Age of " + p["name"] + ":")\nage = input()',
    'int n = get_int("Height: ");',
  ])('include %j', (source) => {
    expect(promptMarks(source)).toHaveLength(2);
  });

  it.each([
    'printf("%d\\n", x);\nscanf("%d", &x);',
    'puts("Even");\nscanf("%d", &x);',
    'cout << "Sum: " << sum << endl;\ncin >> n;',
    'System.out.println("Sum: " + sum);\nline = in.nextLine();',
    'print("Enter the age of " + p["name"])\nage = input()',
    'print("Number:" if first else "Next:")\nn = input()',
    'print("-" * 3 + ">")\nn = input()',
    'print("Total:", total)\nline = input()',
    'printf("Sorted:");\nshow(a);\nscanf("%d", &x);',
  ])('leave alone %j', (source) => {
    expect(promptMarks(source)).toEqual([]);
  });

  it('are marked in a copy that has probes in it', () => {
    const copy = markedLike('printf("n? "); scanf("%d", &n);', 'probe(1); printf("n? "); probe(2); scanf("%d", &n);');
    expect(dropPrompts(copy)).toBe('probe(1); printf(""); probe(2); scanf("%d", &n);');
  });
});
