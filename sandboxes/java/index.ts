import type { Sandbox } from '../sandbox.js';
import type { Toolchain } from '../toolchain.js';
import { type Prices, Work } from '../work.js';
import { executeBatch } from './batch.js';
import { execute, trace } from './execute.js';
import { prepareJvm } from './jvm.js';
import { createScreener } from './screen.js';
import { openSessions } from './session.js';
import { runSuite } from './suite.js';

const SYSTEM_BIN = '/usr/bin';
/** Compilations before a sandbox is handed out. They bring javac's hot paths to the JIT compiler. */
const WARM_ROUNDS = 4;
const PRICES: Prices = { build: 25, character: 0.005, test: 4, suite: 600, batch: 4, run: 0.01, step: 0.00001 };

/** A sandbox on the JDK whose programs are in `bin`. */
export async function openJava(bin: string): Promise<Sandbox> {
  const sessions = await openSessions(await prepareJvm(bin), WARM_ROUNDS);
  const work = new Work(PRICES);
  return {
    work,
    execute: (source, inputs, settings, shown) => execute(sessions, source, inputs, settings, shown),
    executeBatch: (batch) => executeBatch(sessions, batch),
    runSuite: (...request) => runSuite(sessions, ...request),
    trace: (...request) => trace(sessions, ...request),
    ...createScreener(sessions, work),
    close: sessions.close,
  };
}

export const javaToolchain: Toolchain = {
  language: 'java',
  name: 'Java',
  extension: 'java',
  programs: ['java', 'javac', 'jar'].map((name) => `${SYSTEM_BIN}/${name}`),
  packages: ['default-jdk-headless'],
  probe: {
    source: 'public class Main { public static void main(String[] args) { System.out.println(6 * 7); } }',
    output: '42\n',
  },
  open: () => openJava(SYSTEM_BIN),
};
