/** Runs a problem's own output validator. Its jail holds the answers, so no student's program ever enters it. */
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { prepareAssets } from '../assets.js';
import { PYTHON, parseJson } from '../python/interpreter.js';
import { type Runner, RunnerDied, startRunner } from '../runner.js';
import { SandboxError, type Validation, type Validator, type Verdict } from '../sandbox.js';
import { sliceBefore, type Work } from '../work.js';

/** A compiler needs five, beside the jail's and the runner's own. */
const PROCESSES = 16;
/** A compiler's temporary files, or a test's input, answer and output. */
const TMP_BYTES = 64 * 2 ** 20;
/** The work of one verdict, for which the validator is started anew. */
const VERDICT_MS = { c: 2, cpp: 3, python: 20 };
/** The runner enforces its own limits. This only catches a hang. */
const WALL_MS = 300_000;
/** Characters of outputs in one request. */
const REQUEST_CHARS = 8 * 2 ** 20;
/** More than the problems that a course has open at one time. */
const MAX_KEPT_BUILDS = 32;

const Built = z.union([z.object({ executable: z.string() }), z.object({ fault: z.string() })]);
type Built = z.infer<typeof Built>;
const Verdicts = z.array(
  z.union([z.object({ accepted: z.boolean(), message: z.string() }), z.object({ fault: z.string() })]),
);

/** By the hash of their source. A C++ validator takes seconds to compile, which only the first request pays. */
const executables = new Map<string, string>();

function sliceOf(outputs: readonly string[]): string[] {
  let chars = 0;
  return outputs.filter((output, index) => {
    chars += output.length;
    return index === 0 || chars <= REQUEST_CHARS;
  });
}

/** The jail is started by the first output that needs it. */
export function createValidation(work: Work) {
  let runner: Runner | undefined;
  let installed: { validator: Validator; built: Built } | undefined;
  let closed = false;

  async function ask<T>(request: object, schema: z.ZodType<T>): Promise<T> {
    if (!runner?.alive) {
      const assets = await prepareAssets('validator', ['sandboxes/validator/runner/validate.py']);
      if (closed) throw new SandboxError('The sandbox was closed.');
      const command = [PYTHON, '-sB', '/w/validate.py'];
      const env = { PYTHONHASHSEED: '0', LANG: 'C.UTF-8' };
      runner = startRunner({ command, assets, env, processes: PROCESSES, tmpBytes: TMP_BYTES });
    }
    const reply = parseJson((await runner.ask(JSON.stringify(request), WALL_MS)).toString(), schema);
    if (reply !== undefined) return reply;
    await runner.close();
    throw new RunnerDied('garbled');
  }

  async function install(validator: Validator): Promise<Built> {
    if (installed?.validator === validator && runner?.alive) return installed.built;
    const hash = createHash('sha256').update(JSON.stringify(validator)).digest('hex');
    const built = await ask({ install: validator, executable: executables.get(hash) ?? '' }, Built);
    if ('executable' in built) executables.set(hash, built.executable);
    for (const old of [...executables.keys()].slice(0, -MAX_KEPT_BUILDS)) executables.delete(old);
    installed = { validator, built };
    return built;
  }

  return {
    async validate(validator: Validator, { outputs: all, deadline, ...test }: Validation): Promise<Verdict[]> {
      const price = VERDICT_MS[validator.language];
      const outputs = all.slice(0, Math.max(0, Math.ceil((deadline - work.spent) / price)));
      let verdicts: Verdict[] = [];
      while (verdicts.length < outputs.length && work.spent < deadline) {
        const built = await install(validator);
        if ('fault' in built) return outputs.map(() => built);
        const budgetMs = sliceBefore(work, deadline);
        const request = { ...test, outputs: sliceOf(outputs.slice(verdicts.length)), budgetMs };
        verdicts = verdicts.concat(await ask(request, Verdicts));
      }
      work.spend(price * verdicts.length);
      return verdicts;
    },

    async close(): Promise<void> {
      closed = true;
      await runner?.close();
    },
  };
}
