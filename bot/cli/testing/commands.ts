/** Runs the built `rung` command in a temporary folder, which is removed after the file's tests. */
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, vi } from 'vitest';
import { AMPLE_SECONDS } from '../../../core/testing/course.js';

const executable = createRequire(import.meta.url).resolve('#root/dist/bot/cli/main.js');

export function commandLine() {
  const cwd = mkdtempSync(join(tmpdir(), 'rung-test-'));
  afterAll(() => rmSync(cwd, { recursive: true }));

  function rung(line: string, { data = 'state', input = '', env = {} } = {}) {
    const settings = { RUNG_BUDGET_SECONDS: String(AMPLE_SECONDS), OMP_NUM_THREADS: '1', ...env };
    // Not execaNode, which would put Node's own folder on the PATH.
    const args = [executable, ...line.split(' '), '--data', data];
    return execa(process.execPath, args, { cwd, input, reject: false, env: settings });
  }

  /** Starts training, and kills it as soon as it has a checkpoint. */
  async function interrupt(line: string, data: string): Promise<void> {
    const running = rung(line, { data });
    const scratch = join(cwd, data, 'training');
    const hasCheckpoint = () =>
      existsSync(scratch) && readdirSync(scratch, { recursive: true }).some((path) => /\.pt$/.test(String(path)));
    await vi.waitUntil(hasCheckpoint, { timeout: 100_000, interval: 10 });
    running.kill('SIGKILL');
    await running;
  }

  return { cwd, rung, interrupt };
}
