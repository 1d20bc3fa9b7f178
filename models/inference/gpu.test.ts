import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { setUpGpu } from './gpu.js';
import { hasProvider, runtimeFolder } from './provider.js';

const GPU = 'GPU 0: Synthetic (UUID: GPU-0)';
const FAILS = "throw new Error('getaddrinfo ENOTFOUND')";
/** A real library, which in another folder cannot find one that it needs. */
const LIBRARY = join(runtimeFolder(), 'bin/napi-v6/linux/x64/onnxruntime_binding.node');
const INSTALLS = `
  const fs = require('node:fs');
  const folder = __dirname + '/../bin/napi-v6/linux/x64';
  fs.mkdirSync(folder, { recursive: true });
  for (const name of ['cuda', 'shared'])
    fs.copyFileSync(${JSON.stringify(LIBRARY)}, folder + '/libonnxruntime_providers_' + name + '.so');`;

/** Stand-ins for nvidia-smi and for the runtime's installer, which would go to the network. */
function machine(listing: string, installer: string, setting?: string) {
  const folder = mkdtempSync(join(tmpdir(), 'rung-gpu-'));
  mkdirSync(join(folder, 'script'));
  writeFileSync(join(folder, 'script/install.js'), installer);
  writeFileSync(join(folder, 'nvidia-smi'), `#!/bin/sh\necho '${listing}'\n`, { mode: 0o755 });
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`).stubEnv('ONNXRUNTIME_NODE_INSTALL', setting);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  async function setUp(): Promise<string[]> {
    const said: string[] = [];
    await setUpGpu((line) => said.push(line), folder);
    return said;
  }
  return { setUp, installed: () => hasProvider(folder) };
}

describe.runIf(process.arch === 'x64')('set-up', () => {
  it('does and says nothing without a GPU', async () => {
    const { setUp, installed } = machine('No devices found.', INSTALLS);
    expect([await setUp(), installed()]).toEqual([[], false]);
  });

  it('installs the provider once, and names the libraries that it lacks', async () => {
    const { setUp, installed } = machine(GPU, INSTALLS);
    expect([(await setUp())[0], installed()]).toEqual([expect.stringContaining('Downloading'), true]);
    expect(await setUp()).toEqual([expect.stringContaining('CUDA lacks libonnxruntime.so.1. ')]);
  });

  it('says in one line why a download failed', async () => {
    expect((await machine(GPU, FAILS).setUp()).at(-1)).toMatch(/^Inference runs on the CPU.*ENOTFOUND\)\.$/);
  });

  it('downloads nothing if told to skip', async () => {
    const { setUp, installed } = machine(GPU, INSTALLS, 'skip');
    expect([await setUp(), installed()]).toEqual([[expect.stringContaining('`skip`')], false]);
  });
});
