/** Puts a scene to a ranker. */
import type { Features, Head } from '../../../../models/ranker/job.js';
import type { Chances } from '../../../../models/ranker/network.js';
import { changeFeatures } from './change-features.js';
import type { Rated } from './choice.js';
import { placeFeatures } from './place-features.js';
import type { Scene } from './scene.js';

export function featuresOf(scene: Scene): Record<Head, Features[]> {
  const places = placeFeatures(scene);
  return { places, changes: changeFeatures(scene, places) };
}

/** In the order of the contenders. */
export function ratedIn({ contenders, touched }: Pick<Scene, 'contenders' | 'touched'>, chances: Chances): Rated[] {
  return contenders.map((contender, i) => ({
    ...contender,
    chance: chances.changes[i] as number,
    placeChance: Math.max(0, ...(touched[i] ?? []).map((place) => chances.places[place] as number)),
  }));
}
