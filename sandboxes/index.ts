import { cToolchain } from './c/index.js';
import { cppToolchain } from './cpp/index.js';
import { javaToolchain } from './java/index.js';
import { withQuietPrompts } from './prompts.js';
import { pythonToolchain } from './python/index.js';
import { type Language, type Sandbox, SandboxError } from './sandbox.js';
import { openToolchain, type Toolchain, type Use } from './toolchain.js';
import { createValidation } from './validator/index.js';
import { counting } from './work.js';

// biome-ignore format: one language a line
export const TOOLCHAINS: readonly Toolchain[] = [
  cToolchain,
  cppToolchain,
  javaToolchain,
  pythonToolchain,
];

export function toolchainOf(language: Language): Toolchain {
  const toolchain = TOOLCHAINS.find((candidate) => candidate.language === language);
  if (!toolchain) throw new SandboxError(`Rung has no sandbox for ${language}.`);
  return toolchain;
}

/** A fresh jail for one request. The caller closes it. */
export async function openSandbox(language: Language, use?: Use): Promise<Sandbox> {
  const sandbox = withQuietPrompts(counting(await openToolchain(toolchainOf(language), use)));
  const validation = createValidation(sandbox.work);
  return {
    ...sandbox,
    validate: validation.validate,
    async close() {
      await Promise.all([sandbox.close(), validation.close()]);
    },
  };
}
