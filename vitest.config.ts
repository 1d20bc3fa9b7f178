import { defineConfig } from 'vitest/config';
import { findTestTool } from './scripts/system.mjs';

/**
 * Each of these files has a process of its own, since it changes the environment or the clock, or its clients
 * reconnect by themselves. The others share their imports, which take over a second for each file.
 */
const ALONE = [
  'bot/{chat,discord,slack,releases}/**/*.test.ts',
  'bot/cli/{settings,worker}.test.ts',
  'core/{jobs,llm}/**/*.test.ts',
  'core/hints/why.test.ts',
];
/** These start whole commands, and are among the longest. */
const COMMANDS = ['{bot,scripts}/**/*.test.ts'];
const REST = ['{core,models,sandboxes}/**/*.test.ts'];

const EACH = {
  // Tests start real compilers and JVMs. The limit only catches a hang: no test asserts on speed.
  testTimeout: 240_000,
  hookTimeout: 300_000,
  env: {
    // A developer's own model is never asked. Tests that need one start a server for it.
    RUNG_LLM: 'off',
    RUNG_CHROMIUM: findTestTool('chromium', process.env) ?? '',
  },
};

export default defineConfig({
  test: {
    // They run in the order of their names, so the short files come last and no core is left waiting for a long one.
    projects: [
      { test: { ...EACH, name: 'alone', include: ALONE } },
      { test: { ...EACH, name: 'commands', include: COMMANDS, exclude: ALONE, isolate: false } },
      { test: { ...EACH, name: 'rest', include: REST, exclude: ALONE, isolate: false } },
    ],
    globalSetup: 'scripts/before-tests.mjs',
    // One more than the cores of a small machine, since many tests wait for a server or a child process.
    maxWorkers: 3,
  },
});
