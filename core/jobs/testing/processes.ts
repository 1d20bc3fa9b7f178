/** Finds the processes that a test has started, so that it can kill them as a host might. */
import { readdirSync, readFileSync } from 'node:fs';
import { vi } from 'vitest';

/** The name that a test's program gives its process or thread, to show that it is running. */
export const MARK = 'rung-marked';

/** A process may end while it is being read. */
function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** Parents come before their children. */
export function descendantsOf(root: number): number[] {
  const parentOf = (pid: number) => Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  const all = readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map((pid) => ({ pid, parent: orElse(0, () => parentOf(pid)) }));
  const below = (top: number): number[] =>
    all.flatMap(({ pid, parent }) => (parent === top ? [pid, ...below(pid)] : []));
  return below(root);
}

function hasThread(pid: number, name: string): boolean {
  const nameOf = (thread: string) => readFileSync(`/proc/${pid}/task/${thread}/comm`, 'utf8').trim();
  return orElse(false, () => readdirSync(`/proc/${pid}/task`).some((thread) => nameOf(thread) === name));
}

export function processNamed(name: string, root = process.pid, except: number[] = []): Promise<number> {
  const find = () => descendantsOf(root).find((pid) => !except.includes(pid) && hasThread(pid, name));
  return vi.waitUntil(find, { timeout: 100_000, interval: 20 });
}

export function signal(pids: number[], name: NodeJS.Signals): void {
  for (const pid of pids) orElse(false, () => process.kill(pid, name));
}
