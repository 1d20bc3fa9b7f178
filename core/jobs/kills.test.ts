import { describe, expect, it, onTestFinished } from 'vitest';
import { LANGUAGES, type Language, SandboxError } from '../../sandboxes/sandbox.js';
import { singleFile } from '../problem/submission.js';
import { problemOf } from '../testing/problems.js';
import { openLocalMachine } from './local.js';
import { createScheduler } from './scheduler.js';
import { descendantsOf, MARK, processNamed, signal } from './testing/processes.js';

const C = `#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(void) { prctl(PR_SET_NAME, "${MARK}"); usleep(400000); puts("ok"); return 0; }`;

/** Each is correct, and stays for a moment under a name by which it can be found. */
const PROGRAMS: Record<Language, string> = {
  c: C,
  cpp: `/* Not precompiled: */ int first;\n${C}`,
  java: `public class Main { public static void main(String[] args) throws Exception {
    Thread.currentThread().setName("${MARK}"); Thread.sleep(400); System.out.println("ok"); } }`,
  python: `import time\nopen('/proc/self/comm', 'w').write('${MARK}')\ntime.sleep(0.4)\nprint('ok')`,
};

function open(language: Language) {
  const home = openLocalMachine(1, { keepSpare: false });
  onTestFinished(() => home.close());
  const scheduler = createScheduler(home, () => []);
  const problem = problemOf(language, 'stdin', [['', 'ok\n']]);
  return async (code: string) => {
    const run = () => home.grade({ problem, files: singleFile(code) });
    return (await scheduler.submit({ kind: 'grade', language, forStudent: true, run }).result).grade;
  };
}

describe('a kill is never a verdict', () => {
  it.each(LANGUAGES)('in %s, whether of the program or of its whole jail', async (language) => {
    const grade = open(language);
    for (const wholeJail of [false, true]) {
      const grading = grade(PROGRAMS[language]);
      const program = await processNamed(MARK);
      signal(wholeJail ? descendantsOf(process.pid) : [program], 'SIGKILL');
      expect(await grading).toEqual({ mask: '1', failure: null });
    }
  });

  it('when it is of the compiler', async () => {
    const slowToCompile = `#define A(x) x x x x x x x x x x\nvoid f(volatile int n) { A(A(A(A(n++;)))) }\n${C}`;
    const grading = open('c')(slowToCompile);
    signal([await processNamed('cc1')], 'SIGKILL');
    expect((await grading).mask).toBe('1');
  });

  it('and is an error the second time', async () => {
    const grading = open('python')(PROGRAMS.python.replace('0.4', '0.9')).catch((error) => error);
    const first = await processNamed(MARK);
    signal(descendantsOf(process.pid), 'SIGKILL');
    await processNamed(MARK, process.pid, [first]);
    signal(descendantsOf(process.pid), 'SIGKILL');
    expect(await grading).toBeInstanceOf(SandboxError);
  });
});

it('a program that kills itself fails', async () => {
  const grade = await open('python')('import os\nos.kill(os.getpid(), 9)');
  expect(grade).toMatchObject({ mask: '0', failure: { run: { error: { message: 'SIGKILL' } } } });
});
