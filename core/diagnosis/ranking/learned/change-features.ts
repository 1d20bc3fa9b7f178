/** What the ranker is told of each contender. No feature's name holds any of a student's text. */

import type { Features } from '../../../../models/ranker/job.js';
import { mean, sum } from '../../../../sandboxes/collections.js';
import { countPassed, gained, precedentFor } from '../../../problem/index.js';
import { priceOf } from '../../search/offer.js';
import { logLikelihood } from '../appraiser.js';
import type { Revision } from '../revision.js';
import type { Bearing } from './bearings.js';
import type { Nearness } from './nearness.js';
import type { Scene } from './scene.js';
import type { Contender } from './shortlist.js';

/** Keeps a long tail from outweighing all else. */
const squashed = (value: number): number => Math.sign(value) * Math.log1p(Math.abs(value));
const flags = (prefix: string, names: readonly string[]): Features =>
  Object.fromEntries(names.map((name) => [`${prefix} ${name}`, 1]));

function formOf({ swaps, gone, come }: Revision): Features {
  return {
    removed: Math.log1p(gone.length),
    added: Math.log1p(come.length),
    'only removes': Number(come.length === 0),
    'only adds': Number(gone.length === 0),
    swaps: Math.log1p(swaps.length),
  };
}

function originOf({ rule, proposer, weight, effect, rough }: Contender): Features {
  return {
    [`rule ${rule}`]: 1,
    ...flags('by', effect?.sources ?? [proposer]),
    weight: logLikelihood(weight) / 2,
    edits: Math.log(effect?.edits ?? 1),
    rough: Number(rough),
  };
}

function verdictOn({ contenders }: Scene, contender: Contender): Features {
  const { cost, oddness, flaws, ruledOut, foreign, ruled, solves, vouched } = contender;
  const cheapest = Math.min(...contenders.filter((each) => each.solves === solves).map(priceOf));
  return {
    size: Math.log1p(cost),
    oddness: squashed(oddness),
    dearer: Math.log1p(priceOf(contender) - cheapest),
    flawed: Number(flaws.length > 0),
    ...flags('flaw', flaws),
    'ruled out': Number(ruledOut),
    foreign: Number(foreign),
    vouched: Number(vouched),
    ...(ruled && { [`ruled ${ruled}`]: 1 }),
  };
}

function effectOf({ mask: own, shown, contenders, transitions }: Scene, { mask, solves, effect }: Contender): Features {
  const turned = gained(own, mask).length;
  if (solves) return { solves: 1, fixes: Math.log(contenders.filter((each) => each.solves).length) };
  return {
    'turns a test': Number(turned > 0),
    'turns the shown test': Number(shown !== null && mask[shown] === '1'),
    'tests turned': turned / Math.max(1, own.length - countPassed(own)),
    'beside a fix': Number(contenders.some((each) => each.solves)),
    precedent: turned > 0 ? Math.log1p(precedentFor(transitions, own, mask)) : 0,
    ...(effect ? { gain: effect.gain, mended: effect.mended, broken: Math.sqrt(effect.broken) } : { unscreened: 1 }),
  };
}

function usualnessOf({ usualness, hasPeers }: Scene, { after }: Revision): Features {
  const { gained: come, lost } = usualness.oddsOf(after);
  const whose = hasPeers ? 'peers' : 'reference';
  return {
    [`${whose} have added`]: mean(come) / 3,
    [`${whose} have rarest added`]: Math.min(3, ...come) / 3,
    [`${whose} have removed`]: mean(lost) / 3,
    [`${whose} gain`]: squashed((sum(come) - sum(lost)) / 3),
  };
}

function bearingsOf({ bearings, hasPeers }: Scene, i: number): Features {
  const [peers, fixes] = [bearings.peers[i] as Bearing, bearings.fixes[i] as Bearing];
  const whose = hasPeers ? 'peers' : 'reference';
  return {
    [`nearer to ${whose}`]: 2 * peers.nearer,
    [`headway to ${whose}`]: 2 * peers.headway,
    'nearer to fixes': 2 * fixes.nearer,
    'headway to fixes': 2 * fixes.headway,
  };
}

/** Whether the change is where the evidence points, and where the other contenders are. */
function siteOf({ touched }: Scene, i: number, places: readonly Features[]): Features {
  const here = places.filter((_, place) => touched[i]?.includes(place));
  const most = (name: string): number => Math.max(0, ...here.map((features) => features[name] ?? 0));
  const names = ['suspicion', 'share of best gain', 'certain clue', 'clue', 'fixes', 'contenders'];
  return {
    ...Object.fromEntries(names.map((name) => [`at ${name}`, most(name)])),
    ...flags(
      'at',
      here.flatMap((features) => Object.keys(features).filter((name) => name.startsWith('kind '))),
    ),
  };
}

function surpriseOf({ surprise }: Scene, i: number): Features {
  const reliefs = surprise?.changes.map(({ before, after }) => sum(before) - sum(after)) ?? [];
  const { before, after } = surprise?.changes[i] ?? {};
  if (!before || !after) return {};
  return {
    'ccm read': 1,
    'ccm before': Math.log1p(Math.max(0, ...before)),
    'ccm after': Math.log1p(Math.max(0, ...after)),
    'ccm relief': squashed(reliefs[i] as number),
    'ccm behind best': Math.log1p(Math.max(...reliefs) - (reliefs[i] as number)),
  };
}

function nearnessOf({ nearness }: Scene, i: number): Features {
  if (!nearness) return {};
  const { nearest, neighbours, all } = nearness[i] as Nearness;
  return {
    'embedding read': 1,
    'embedding nearest': nearest,
    'embedding neighbours': neighbours,
    'embedding all': all,
    'embedding behind best': Math.max(...nearness.map((each) => each.neighbours)) - neighbours,
  };
}

/** In the order of the contenders. `places` are the features of the program's statements. */
export function changeFeatures(scene: Scene, places: readonly Features[]): Features[] {
  return scene.contenders.map((contender, i) => ({
    ...formOf(scene.revisions[i] as Revision),
    ...originOf(contender),
    ...verdictOn(scene, contender),
    ...effectOf(scene, contender),
    ...usualnessOf(scene, scene.revisions[i] as Revision),
    ...bearingsOf(scene, i),
    ...siteOf(scene, i, places),
    ...surpriseOf(scene, i),
    ...nearnessOf(scene, i),
  }));
}
