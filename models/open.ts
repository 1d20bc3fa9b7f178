/** Keeps the networks that a thread has used open. A thread serves one request at a time, so none is closed in use. */

interface Closable {
  close(): Promise<void>;
}

/** More than the languages of a course. With a network for each problem, a load costs some milliseconds. */
const MAX_OPEN = 8;

/** In order of last use. */
const open = new Map<string, Closable>();

/** `files` names the network, and so decides its type. */
export async function keptOpen<T extends Closable>(files: readonly string[], load: () => T | Promise<T>): Promise<T> {
  const key = files.join();
  const network = (open.get(key) as T | undefined) ?? (await load());
  open.delete(key);
  open.set(key, network);
  for (const [name, oldest] of [...open].slice(0, -MAX_OPEN)) if (open.delete(name)) await oldest.close();
  return network;
}
