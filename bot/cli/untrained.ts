import { MODELS } from '../../core/common/index.js';
import { idKey, type Problem } from '../../core/problem/index.js';
import { modelsFolder, type Store } from '../../core/store/store.js';
import { NETWORK_LISTS } from '../../models/lists.js';
import { warn } from './output.js';
import type { SearchFlags } from './settings.js';

/** By default a problem with no model is no fault. Someone who asks for a model by name should hear of it. */
export function warnIfUntrained(store: Store, problems: readonly Problem[], flags: SearchFlags): void {
  for (const model of MODELS.filter((name) => flags.proposers?.includes(name) || flags[name])) {
    const served = NETWORK_LISTS[model].served(modelsFolder(store));
    const untrained = [...new Set(problems.map(({ id }) => id).filter((id) => !served.includes(idKey(id))))];
    if (untrained.length > 0) warn(`there is no ${model} model for ${untrained.join(', ')}. \`rung train\` makes one.`);
  }
}
