import { defineConfig } from 'vitest/config';
import { findTestTool } from './scripts/system.mjs';

export default defineConfig({
  test: {
    include: ['{bot,core,models,sandboxes,scripts}/**/*.test.ts'],
    globalSetup: 'scripts/build-for-tests.mjs',
    // Tests start real compilers and JVMs. The limit only catches a hang: no test asserts on speed.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    env: {
      // A developer's own model is never asked. Tests that need one start a server for it.
      RUNG_LLM: 'off',
      RUNG_CHROMIUM: findTestTool('chromium', process.env) ?? '',
    },
  },
});
