/** Finds or makes a Python that has the trainer's packages. Nothing is ever installed into the user's own. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { TrainingError } from '../errors.js';
import { hasGpu, setUpGpu } from '../inference/gpu.js';
import { withLock } from '../lock.js';
import { lastLines, REQUIREMENTS } from './run.js';

type Command = [program: string, ...args: string[]];

interface Way {
  name: string;
  /** The way is passed over if this cannot be run. */
  tool: string;
  commands: Command[];
}

/** An older transformers would train, and then fail to export. */
const IMPORTS = ['-c', 'import onnx, sklearn, torch, transformers as t; assert int(t.__version__.split(".")[0]) >= 5'];
/** Written last, so that an environment whose making was cut short is made again. */
const READY = '.ready';

const quietly = execa({ stdin: 'ignore', all: true, reject: false });

async function succeeds(program: string, args: string[]): Promise<boolean> {
  return !(await quietly(program, args)).failed;
}

/** With a named Python, only the ways that build on it. */
function waysInto(folder: string, requirements: string, gpu: boolean, named: string | undefined): Way[] {
  const [python, base] = [join(folder, 'bin/python'), named ?? 'python3'];
  const venv: Command = [base, '-m', 'venv', folder];
  const pip: Command = [python, '-m', 'pip', 'install'];
  // uv knows where each build of PyTorch is kept. The one that pip takes includes CUDA, and is several gigabytes.
  const withUv = ['pip', 'install', '--python', python, '--torch-backend', gpu ? 'auto' : 'cpu', '-r', REQUIREMENTS];
  const conda = requirements.replace(/^torch/m, gpu ? 'pytorch-gpu' : 'pytorch-cpu').split('\n');
  const create = ['create', '--yes', '--prefix', folder, '--override-channels', '--channel', 'conda-forge'];
  const standalone: Way[] = [
    {
      name: 'uv',
      tool: 'uv',
      commands: [
        ['uv', 'venv', '--no-project', folder],
        ['uv', ...withUv],
      ],
    },
    { name: 'micromamba', tool: 'micromamba', commands: [['micromamba', ...create, 'python=3.12', ...conda]] },
  ];
  return [
    ...(named ? [] : standalone),
    { name: 'venv and uv', tool: base, commands: [venv, [...pip, 'uv'], [python, '-m', 'uv', ...withUv]] },
    { name: 'venv and pip', tool: base, commands: [venv, [...pip, '-r', REQUIREMENTS]] },
  ];
}

/** What went wrong, if anything. */
async function tryWay({ commands }: Way, folder: string): Promise<string | undefined> {
  rmSync(folder, { recursive: true, force: true });
  for (const [program, ...args] of [...commands, [join(folder, 'bin/python'), ...IMPORTS] satisfies Command]) {
    const { failed, all, shortMessage } = await quietly(program, args);
    if (failed) return lastLines(all || String(shortMessage));
  }
  return undefined;
}

async function makeEnvironment(folder: string, ways: Way[], say: (message: string) => void): Promise<void> {
  const faults: string[] = [];
  for (const way of ways) {
    if (!(await succeeds(way.tool, ['--version']))) continue;
    say(`Installing PyTorch into ${folder} with ${way.name}. This is done once, and takes a few minutes.`);
    const fault = await tryWay(way, folder);
    if (fault === undefined) return writeFileSync(join(folder, READY), '');
    faults.push(`With ${way.name}:\n${fault}`);
  }
  rmSync(folder, { recursive: true, force: true });
  throw new TrainingError(
    [
      "The trainer's Python packages could not be installed.",
      ...(faults.length > 0 ? faults : ['There is no uv, micromamba or python3 on the PATH.']),
      `Install uv, or name a Python that has the packages of ${REQUIREMENTS} with --python. Hints work without training.`,
    ].join('\n'),
  );
}

/**
 * The path of a Python that can run the trainer. `named` is the user's choice, if they made one.
 * Any GPU is set up for inference too, since an installed package has no other set-up.
 */
export async function trainerPython(named: string | undefined, say: (message: string) => void): Promise<string> {
  await setUpGpu(say);
  if (named && (await succeeds(named, IMPORTS))) return named;
  if (named && !(await succeeds(named, ['-c', 'import sys']))) {
    throw new TrainingError(
      `${named} is not a Python that can be run. Correct --python or RUNG_PYTHON, or leave it out.`,
    );
  }

  const requirements = readFileSync(REQUIREMENTS, 'utf8').trim();
  const gpu = await hasGpu();
  const version = createHash('sha256').update(`${requirements} ${named}`).digest('hex').slice(0, 8);
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'rung');
  const folder = join(cache, `trainer-${gpu ? 'cuda' : 'cpu'}-${version}`);
  await withLock(
    `${folder}.lock`,
    () => say('Waiting for another command that is installing PyTorch.'),
    async () => {
      if (!existsSync(join(folder, READY)))
        await makeEnvironment(folder, waysInto(folder, requirements, gpu, named), say);
    },
  );
  return join(folder, 'bin/python');
}
