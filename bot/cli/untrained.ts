import { NETWORKS } from '../../core/common/index.js';
import { untrainedIds } from '../../core/course/index.js';
import type { Problem } from '../../core/problem/index.js';
import type { Store } from '../../core/tutor/index.js';
import { warn } from './output.js';
import type { SearchFlags } from './settings.js';

/** By default a problem with no model is no fault. Someone who asks for a model by name should hear of it. */
export function warnIfUntrained(store: Store, problems: readonly Problem[], flags: SearchFlags): void {
  for (const model of NETWORKS.filter((name) => flags.proposers?.includes(name) || flags[name])) {
    const untrained = untrainedIds(store, model, problems);
    if (untrained.length > 0) warn(`there is no ${model} model for ${untrained.join(', ')}. \`rung train\` makes one.`);
  }
}
