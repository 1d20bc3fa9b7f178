import type { Sandbox } from '../sandbox.js';
import type { Toolchain, Use } from '../toolchain.js';
import { type Prices, Work } from '../work.js';
import { execute, trace } from './execute.js';
import { createInterpreter, PYTHON } from './interpreter.js';
import { cover, screen } from './screen.js';
import { openSuites } from './suite.js';

const PRICES: Prices = { build: 1, character: 0.0004, test: 5, suite: 300, batch: 4, run: 0.015, step: 0.00015 };

async function open(use?: Use): Promise<Sandbox> {
  // Two jails: the screener holds every input and shares a process between candidates, and no verdict may do either.
  const grader = createInterpreter('grade');
  const screener = createInterpreter('screen');
  const work = new Work(PRICES);
  const suites = openSuites(grader);

  async function close(): Promise<void> {
    await Promise.all([grader.close(), screener.close(), suites.close()]);
  }

  try {
    await Promise.all([grader.start(), use !== 'grading' && screener.start()]);
  } catch (error) {
    await close();
    throw error;
  }
  return {
    work,
    execute: (source, inputs, settings) => execute(grader, source, inputs, settings),
    runSuite: suites.run,
    trace: (...request) => trace(grader, ...request),
    screen: (...request) => screen(screener, work, ...request),
    cover: (...request) => cover(screener, work, ...request),
    close,
  };
}

export const pythonToolchain: Toolchain = {
  language: 'python',
  name: 'Python',
  extension: 'py',
  programs: [PYTHON],
  packages: ['python3'],
  probe: { source: 'print(6 * 7)\n', output: '42\n' },
  open,
};
