import { idKey } from '../../core/course/ids.js';
import type { Problem } from '../../core/course/problem.js';
import { modelsFolder, type Store } from '../../core/store/store.js';
import { readNetworksOrNone } from '../../models/ccm/manifest.js';
import { warn } from './output.js';
import type { SearchFlags } from './settings.js';

/** By default a problem with no model is no fault. Someone who asks for the model by name should hear of it. */
export function warnIfUntrained(store: Store, problems: readonly Problem[], flags: SearchFlags): void {
  if (!flags.proposers?.includes('ccm') && !flags.ccm) return;
  const served = readNetworksOrNone(modelsFolder(store)).flatMap(({ serves }) => serves);
  const untrained = new Set(problems.map(({ id }) => id).filter((id) => !served.includes(idKey(id))));
  if (untrained.size > 0) warn(`there is no model for ${[...untrained].join(', ')}. \`rung train\` makes one.`);
}
