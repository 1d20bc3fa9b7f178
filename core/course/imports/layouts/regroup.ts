/** Some courses keep each assignment's parts apart: `lab1-starter` and `lab1-solution`, or `labs/lab1` and `solutions/lab1`. */

import { rearranged, subtrees, type Tree } from '../tree.js';
import { isCode } from './parts.js';
import { isPart, isPartFolder, ownerOf } from './roles.js';

/** Where each folder's files belong, for folders such as `lab1-starter`. */
function bySuffix(tree: Tree): [string, string][] {
  const { files } = tree;
  const folders = subtrees(tree).flatMap((folder) => (isPart(folder) || !ownerOf(folder.name) ? folder.name : []));
  // Then this folder is itself the assignment.
  if (
    files.some((file) => !file.includes('/') && isCode(file)) ||
    folders.some((folder) => isPartFolder(folder) && !ownerOf(folder))
  )
    return [];
  const owners = folders.map((folder) => ownerOf(folder) ?? folder);
  const isPaired = (owner: string) => owners.indexOf(owner) !== owners.lastIndexOf(owner);
  return folders.flatMap((folder): [string, string][] => {
    const owner = ownerOf(folder);
    if (!owner) return [];
    // One that stands alone is a whole assignment.
    return [[folder, isPaired(owner) ? `${owner}/${folder.slice(owner.length + 1)}` : owner]];
  });
}

/** The same, for folders such as `solutions/lab1`. */
function byKind(tree: Tree): [string, string][] {
  const isAssignment = (folder: Tree) =>
    !isPartFolder(folder.name) && !/^(main|java)$/.test(folder.name) && !folder.find('__init__.py');
  const shelves = subtrees(tree).filter(({ files }) => !files.some((file) => !file.includes('/') && isCode(file)));
  const namesIn = (shelf: Tree) => subtrees(shelf).flatMap((folder) => (isAssignment(folder) ? folder.name : []));
  const names = [tree, ...shelves].flatMap(namesIn);
  const shared = shelves
    .filter(({ name }) => /solution|starter|answer/i.test(name) && isPartFolder(name))
    .flatMap(namesIn)
    .filter((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (new Set(shared).size < 2) return [];
  return shelves.flatMap((shelf) =>
    namesIn(shelf).map((name): [string, string] => [
      `${shelf.name}/${name}`,
      isPartFolder(shelf.name) ? `${name}/${shelf.name}` : name,
    ]),
  );
}

/** With each assignment's parts in one folder. Messages still give the real paths. */
export function regrouped(tree: Tree): Tree {
  const moves = [...byKind(tree), ...bySuffix(tree)];
  if (moves.length === 0) return tree;
  return rearranged(tree, (file) => {
    const move = moves.find(([from]) => file.startsWith(`${from}/`));
    return move ? move[1] + file.slice(move[0].length) : file;
  });
}
