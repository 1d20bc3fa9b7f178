import { describe, expect, it, onTestFinished } from 'vitest';
import { filesOf } from './files.js';
import { openSandbox } from './index.js';
import { type Input, type Language, type Run, SandboxError, type Settings, type SourceFile } from './sandbox.js';

const INPUT: Input = { kind: 'stdin', text: '' };
const DATA = { name: 'data.txt', text: '40\n' };
const HEADER = { name: 'tally.h', text: 'int next(void);\nint step(void);\n' };
const NATIVE = {
  beside: '#include "tally.h"\nstatic int n = 0;\nint next(void) { return n += step(); }\n',
  program: `#include <stdio.h>
#include "tally.h"
int step(void) { return 2; }
int main(void) { int n = 0; READ printf("%d\\n", n + next()); return 0; }\n`,
  read: 'if (fscanf(fopen("data.txt", "r"), "%d", &n) != 1) return 1;',
  lines: [4],
};

/** Each program prints 2, and 42 if it reads the data. The file beside it has state, which no run may inherit. */
const CASES: Record<Language, typeof NATIVE & { name: string }> = {
  c: { ...NATIVE, name: 'tally.c' },
  cpp: { ...NATIVE, name: 'tally.cpp' },
  python: {
    // The runner has a module of this name too.
    name: 'values.py',
    beside: 'n = 0\n\n\ndef next(step):\n    global n\n    n += step\n    return n\n',
    program: 'import values\nn = 0; READ\nprint(n + values.next(2))\n',
    read: 'n = int(open("data.txt").read())',
    lines: [1, 2, 3],
  },
  java: {
    name: 'Tally.java',
    beside: 'public class Tally { static int n = 0; static int next(int step) { return n += step; } }',
    program: `public class Main {
  public static void main(String[] a) throws Exception { int n = 0; READ System.out.println(n + Tally.next(2)); }
}`,
    read: 'n = new java.util.Scanner(new java.io.File("data.txt")).nextInt();',
    lines: [2],
  },
};

function settingsWith(...files: [SourceFile, ...SourceFile[]]): Settings {
  return { flags: [], prelude: '', cpuMs: 3000, files };
}

const outputs = (runs: Run[] | null) => runs?.map(({ ending, output }) => (ending === 'finished' ? output : ending));

describe('files beside a program', () => {
  it.each(Object.keys(CASES) as Language[])('are built with it and can be read, in %s', async (language) => {
    const { name, beside, program, read, lines } = CASES[language];
    const sandbox = await openSandbox(language);
    onTestFinished(() => sandbox.close());
    const inputs = [INPUT, INPUT];
    const limits = { inputs, stepLimits: [10_000, 10_000], outputLimit: 100, deadline: Infinity };

    // The file's text changes in the second round, so that one left over from the first would show.
    for (const [start, source, n] of [
      [0, program.replace('READ', ''), 2],
      [1, program.replace('READ', read), 43],
    ] as const) {
      const settings = settingsWith(DATA, HEADER, { name, text: beside.replace('n = 0', `n = ${start}`) });
      const twice = (printed: number) => [`${printed}\n`, `${printed}\n`];
      const execution = await sandbox.execute(source, inputs, settings);
      expect(execution.compiled ? outputs(execution.runs) : execution).toEqual(twice(n));
      expect((await sandbox.execute(source, [], settings)).compiled).toBe(true);

      const base = { source, slots: [] };
      const at = source.indexOf('2');
      const candidates = [[], [{ start: at, end: at + 1, text: '3' }]];
      const screened = await sandbox.screen({ base, candidates, ...limits }, settings);
      expect(screened.map(outputs)).toEqual([twice(n), twice(n + 1)]);

      const slot = {
        kind: 'statement' as const,
        start: source.indexOf('printf'),
        end: source.indexOf('; return 0') + 1,
      };
      const [covered] = await sandbox.cover(
        { source, slots: slot.start < 0 ? [] : [slot] },
        inputs,
        [999, 999],
        settings,
      );
      expect(covered).toEqual(lines);
      if (sandbox.sanitize) expect(await sandbox.sanitize(source, inputs, settings)).toEqual([true, true]);
    }
    await expect(sandbox.execute(program, inputs, settingsWith({ ...DATA, name: '../x' }))).rejects.toThrow('"../x"');
  });

  it.each(['', '..', 'a/../b', 'a/', 'a//b', '/a', '-o', '@a', '.stream', 'a\n', 'main.c', DATA.name])(
    'cannot be called %j',
    (name) => {
      expect(() => filesOf(settingsWith(DATA, { name, text: '' }))).toThrow(SandboxError);
    },
  );
});
