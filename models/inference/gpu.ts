/** Gets a GPU ready for inference, and says what is missing if it cannot be used. */
import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { openHere } from '../onnx.js';
import { hasProvider, mayHaveCuda, providerFiles, runtimeFolder } from './provider.js';

/** The download is some hundreds of megabytes, and the installer sets no limit of its own. */
const INSTALL_MS = 600_000;
/** A faulty driver can make nvidia-smi hang. */
const LISTING_MS = 20_000;

/** The ONNX model `y = Relu(x)`, for floats of any shape. */
export const PROBE = Buffer.from('CAg6JwoMCgF4EgF5IgRSZWx1EgFnWgkKAXgSBAoCCAFiCQoBeRIECgIIAUICEA0=', 'base64');

const quietly = execa({ stdin: 'ignore', reject: false });

export async function hasGpu(): Promise<boolean> {
  const { failed, stdout } = await quietly('nvidia-smi', ['--list-gpus'], { timeout: LISTING_MS });
  return !failed && /^GPU \d/m.test(stdout);
}

/** The runtime's own error names none of them. It loads the provider's second file itself. */
async function missingLibraries(runtime: string): Promise<string[]> {
  const { stdout } = await quietly('ldd', providerFiles(runtime));
  const missing = new Set(stdout?.match(/\S+(?= => not found)/g));
  return [...missing].filter((name) => !name.startsWith('libonnxruntime_providers'));
}

/** What is wrong, if anything. The runtime lists CUDA whether or not it works, so the only proof is to run something. */
async function tryCuda(runtime: string): Promise<string | undefined> {
  const missing = (await missingLibraries(runtime)).join(', ');
  if (missing) return `CUDA lacks ${missing}. Install CUDA and cuDNN, or add their folder to LD_LIBRARY_PATH`;
  try {
    const session = await openHere(PROBE, 'cuda');
    await session.run({ x: { data: Float32Array.of(1), shape: [1] } }).finally(() => session.close());
    return undefined;
  } catch (error) {
    return `CUDA does not start (${(error as Error).message.replace(/\s+/g, ' ').trim()})`;
  }
}

/** Why models run on the CPU, if they do. */
export async function whyNoCuda(): Promise<string | undefined> {
  if (!mayHaveCuda() && !(await hasGpu())) return 'nvidia-smi lists no GPU';
  if (hasProvider(runtimeFolder())) return tryCuda(runtimeFolder());
  return "ONNX Runtime's CUDA provider is not installed. `rung train --setup` installs it";
}

/** What went wrong, if anything. */
async function install(runtime: string, say: (message: string) => void): Promise<string | undefined> {
  if (process.arch !== 'x64') return 'there is none for this processor';
  if (process.env.ONNXRUNTIME_NODE_INSTALL === 'skip') return 'ONNXRUNTIME_NODE_INSTALL is `skip`';
  try {
    accessSync(runtime, constants.W_OK);
  } catch {
    return `this user cannot write to ${runtime}`;
  }
  say("Downloading ONNX Runtime's CUDA provider. This is done once.");
  // With `cuda12` in place of `true`, the installer does nothing when it runs under npm.
  const options = { env: { ONNXRUNTIME_NODE_INSTALL: 'true' }, timeout: INSTALL_MS };
  const { stderr, timedOut } = await quietly(process.execPath, [join(runtime, 'script/install.js')], options);
  if (hasProvider(runtime)) return undefined;
  const cause = timedOut ? 'it took too long' : /^\w*Error\b.*/m.exec(stderr)?.[0];
  return `the download from nuget.org failed${cause ? ` (${cause})` : ''}`;
}

/** Does nothing without a GPU, and never fails. */
export async function setUpGpu(say: (message: string) => void, runtime = runtimeFolder()): Promise<void> {
  if (!(await hasGpu())) return;
  const fault = hasProvider(runtime) ? undefined : await install(runtime, say);
  const why = fault ? `ONNX Runtime's CUDA provider is not installed: ${fault}` : await tryCuda(runtime);
  if (why) say(`Inference runs on the CPU, since ${why}.`);
}
