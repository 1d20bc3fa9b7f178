/** What the ranker is told of each statement of the student's program. */

import type { Features } from '../../../../models/ranker/job.js';
import { groupBy, mean } from '../../../../sandboxes/collections.js';
import { lineAt, loopsAround, type Statement, statementAt } from '../../../program/index.js';
import { prints } from '../../proposers/mutation/separators.js';
import type { Scene } from './scene.js';
import type { Sighting } from './shortlist.js';

function shapeOf({ program }: Scene, statement: Statement): Features {
  const { kind, first, last, bodies, parent } = statement;
  const ownTokens = bodies.reduce((size, body) => size - (body.last - body.first), last - first);
  return {
    [`kind ${prints(program, statement) ? 'print' : kind}`]: 1,
    length: Math.log1p(Math.max(0, ownTokens)),
    loops: Math.min(3, loopsAround(parent).length),
    'last in block': Number(parent.statements.at(-1) === statement),
    statements: Math.log(program.statements.length),
  };
}

function evidenceAt({ program, clues, sightings }: Scene, statement: Statement, seen: Sighting): Features {
  const here = clues.filter(({ line }) => line === lineAt(program.source, statement.start));
  const best = Math.max(0.01, ...sightings.map(({ gain }) => gain));
  return {
    suspicion: seen.suspicion,
    gain: seen.gain,
    'share of best gain': seen.gain / best,
    helpful: Math.log1p(seen.helpful),
    tried: Math.log1p(seen.tried),
    'certain clue': Number(here.some(({ certain }) => certain)),
    clue: Number(here.length > 0),
  };
}

function choicesAt({ contenders, touched }: Scene, place: number): Features {
  const here = contenders.filter((_, i) => touched[i]?.includes(place));
  const fixes = contenders.filter(({ solves }) => solves);
  return {
    ruled: Number(here.some(({ ruled }) => ruled)),
    fixes: here.filter(({ solves }) => solves).length / (fixes.length || 1),
    contenders: here.length / (contenders.length || 1),
  };
}

/** In the order of the program's statements. */
export function placeFeatures(scene: Scene): Features[] {
  const { program, usualness, surprise, sightings, hasPeers } = scene;
  const odds = groupBy(usualness.ownOdds(), ({ token }) => statementAt(program, token));
  const nats = groupBy(surprise?.own ?? [], ({ position }) =>
    statementAt(program, { start: position, end: position + 1 }),
  );
  const mostSurprising = Math.max(1, ...(surprise?.own ?? []).map((each) => each.nats));
  return program.statements.map((statement, i) => {
    const usual = (odds.get(statement) ?? []).map((each) => each.odds);
    const most = Math.max(0, ...(nats.get(statement) ?? []).map((each) => each.nats));
    return {
      ...shapeOf(scene, statement),
      ...evidenceAt(scene, statement, sightings[i] as Sighting),
      ...choicesAt(scene, i),
      ...(hasPeers && { usual: mean(usual) / 3, rarest: Math.min(3, ...usual) / 3 }),
      ...(surprise && { 'ccm read': 1, 'ccm surprise': Math.log1p(most), 'ccm share': most / mostSurprising }),
    };
  });
}
