import { defineConfig } from 'vitest/config';
import { findTestTool } from './scripts/system.mjs';

/** These leave no process-wide state behind, so they share their imports, which take over a second for each file. */
const ENGINE = ['{core/program,core/problem,core/diagnosis,core/course,core/reports,sandboxes}/**/*.test.ts'];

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
    projects: [
      { test: { ...EACH, name: 'engine', include: ENGINE, isolate: false } },
      { test: { ...EACH, name: 'service', include: ['{bot,core,models,scripts}/**/*.test.ts'], exclude: ENGINE } },
    ],
    globalSetup: 'scripts/build-for-tests.mjs',
    // One more than the cores of a small machine, since many tests wait for a server or a child process.
    maxWorkers: 3,
  },
});
