import { existsSync } from 'node:fs';
import { type Language, type Sandbox, SandboxError } from './sandbox.js';

/** A sandbox for `grading` can do all that another can, but starts ahead only what the tests need. */
export type Use = 'grading' | 'searching';

/** What a language's folder gives to the rest of Rung. */
export interface Toolchain {
  language: Language;
  /** As people write it: `C++`. */
  name: string;
  /** Of source files, without the dot. */
  extension: string;
  /** Absolute paths that must exist on the host. */
  programs: string[];
  /** The Debian packages that provide them. */
  packages: string[];
  /** A program that `rung doctor` runs on empty input, and what it prints. */
  probe: { source: string; output: string };
  open(use?: Use): Promise<Sandbox>;
}

export function installCommand(toolchain: Toolchain): string {
  return `sudo apt install ${toolchain.packages.join(' ')}`;
}

export function missingPrograms(toolchain: Toolchain): string[] {
  return toolchain.programs.filter((program) => !existsSync(program));
}

export async function openToolchain(toolchain: Toolchain, use?: Use): Promise<Sandbox> {
  const missing = missingPrograms(toolchain);
  if (missing.length > 0) {
    throw new SandboxError(
      `${toolchain.name} needs ${missing.join(' and ')}, which this host lacks. Run: ${installCommand(toolchain)}`,
    );
  }
  return toolchain.open(use);
}
