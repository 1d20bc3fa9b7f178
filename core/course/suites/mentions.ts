import { posix } from 'node:path';

/** By its whole base name, so `1.txt` is not in `11.txt`, and not if the text puts that name in another folder. */
export function mentionsFile(text: string, path: string): boolean {
  const { base, dir } = posix.parse(path);
  const pattern = new RegExp(String.raw`(?<![\w.-])(?:([\w-]+)/)?${base.replace(/\W/g, '\\$&')}(?![\w-]|\.\w)`, 'g');
  return [...text.matchAll(pattern)].some(([, folder]) => !folder || !dir || folder === posix.basename(dir));
}
