import type { Sandbox } from '../sandbox.js';
import type { Toolchain } from '../toolchain.js';
import { type Prices, Work } from '../work.js';
import { executeBatch } from './batch.js';
import { execute, trace } from './execute.js';
import { prepareJvm } from './jvm.js';
import { createJvmPool, type JvmPool } from './pool.js';
import { createScreener } from './screen.js';
import { NeedsOwnJvm } from './session.js';
import { openSessions } from './sessions.js';
import { runSuite } from './suite.js';

const SYSTEM_BIN = '/usr/bin';
/** Those of a JVM that has served a few requests. A new one is several times as slow. */
const PRICES: Prices = { build: 6, character: 0.0012, test: 1, suite: 400, batch: 2, run: 0.005, step: 0.00001 };

/** For each JDK. */
const pools = new Map<string, JvmPool>();

/** A sandbox on the JDK whose programs are in `bin`. */
export async function openJava(bin: string): Promise<Sandbox> {
  const start = await prepareJvm(bin);
  const pool = pools.get(bin) ?? createJvmPool(start);
  pools.set(bin, pool);
  const sessions = await openSessions(start, pool);
  const work = new Work(PRICES);
  const { screen, cover } = createScreener(sessions, work);
  let inHand = 0;

  /** An attempt in the wrong JVM is not charged, since that says nothing of the program. */
  async function inFitJvm<T>(attempt: () => Promise<T>): Promise<T> {
    const before = work.spent;
    inHand++;
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof NeedsOwnJvm)) throw error;
      work.spend(before - work.spent);
      return await attempt();
    } finally {
      inHand--;
    }
  }

  return {
    work,
    execute: (...request) => inFitJvm(() => execute(sessions, ...request)),
    executeBatch: (batch) => inFitJvm(() => executeBatch(sessions, batch)),
    runSuite: (...request) => inFitJvm(() => runSuite(sessions, ...request)),
    trace: (...request) => inFitJvm(() => trace(sessions, ...request)),
    screen: (...request) => inFitJvm(() => screen(...request)),
    cover: (...request) => inFitJvm(() => cover(...request)),
    close: () => sessions.close(inHand === 0),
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
