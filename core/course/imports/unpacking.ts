/** The scratch folder of one import, into which its archives are unpacked. */
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../common/index.js';
import { makeScratch } from '../../store/index.js';
import { extractArchive, isArchive, roomFor } from './archive.js';
import type { Context } from './format.js';
import { openTree, stemOf, subtrees, type Tree, withFolders } from './tree.js';

/** What is inside the folder that zipping a folder puts around everything. Another name may be a problem's, so it stays. */
function unwrapped(tree: Tree): Tree {
  const [inner] = subtrees(tree);
  const wraps = inner?.files.length === tree.files.length && (inner.name === tree.name || inner.find('problem.yaml'));
  return wraps ? inner : tree;
}

export function createUnpacker(room = roomFor()) {
  let scratch: string | undefined;

  async function unpack(path: string): Promise<Tree> {
    scratch ??= makeScratch();
    const folder = mkdtempSync(join(scratch, 'archive-'));
    await extractArchive(path, folder, room);
    return openTree(folder, stemOf(path));
  }

  const refusal = (name: string, error: unknown) =>
    error instanceof InputError ? new InputError(`Nothing was imported from ${name}: ${error.message}`) : error;

  return {
    open: (path: string) => unpack(path).catch((error) => Promise.reject(refusal(path, error))),

    /** Turns the archives in a tree into folders, but not those inside them. One student's broken file is skipped. */
    async openInner(tree: Tree, skip: Context['skip']): Promise<Tree> {
      const unpacked = new Map<string, Tree>();
      for (const file of tree.files.filter(isArchive)) {
        try {
          unpacked.set(file, unwrapped(await unpack(tree.path(file))));
        } catch (error) {
          if (!(error instanceof InputError) || room.bytes < 0 || room.entries < 0) throw refusal(file, error);
          skip(tree.label(file), error.message.replace(/\.$/, ''));
        }
      }
      return unpacked.size > 0 ? withFolders(tree, unpacked) : tree;
    },

    close(): void {
      if (scratch) rmSync(scratch, { recursive: true, force: true });
    },
  };
}
