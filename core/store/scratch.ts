/** The temporary folders into which imports unpack students' work. Each is named for its process. */
import { existsSync, lstatSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const NAME = /^rung-import-(\d+)-\w{6}$/;

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Those of this user's imports that were killed. */
export function abandonedScratch(): string[] {
  return (existsSync(tmpdir()) ? readdirSync(tmpdir()) : [])
    .filter((name) => NAME.test(name) && hasEnded(Number(NAME.exec(name)?.[1])))
    .map((name) => join(tmpdir(), name))
    .filter((path) => lstatSync(path, { throwIfNoEntry: false })?.uid === process.getuid?.());
}

export function makeScratch(): string {
  for (const path of abandonedScratch()) rmSync(path, { recursive: true, force: true });
  return mkdtempSync(join(tmpdir(), `rung-import-${process.pid}-`));
}
