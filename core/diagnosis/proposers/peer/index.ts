import { type Edit, type Program, type Routine, replaceStatements, statementsIn } from '../../../program/index.js';
import { codeOf } from '../../files/context.js';
import { OWN_PRICES } from '../../search/effort.js';
import type { Context, Propose, Suggestions } from '../proposer.js';
import { Aligner, type Alignment } from './align.js';
import { type Family, familyOf } from './family.js';
import { harvest } from './harvest.js';
import { nearestPeers, type Peer } from './library.js';
import { type Mapping, mapVariables, usagesIn } from './mapping.js';
import { type Form, type Sketch, sketchBody, sketchesIn } from './sketch.js';
import { stateTests, suggestForOwnStates } from './states.js';
import { Translation } from './translation.js';

/** Peers aligned with each of the student's routines by the end of each round. More rarely bring a new edit. */
const PEERS = [10, 40];
/** Alignment is quadratic in a routine's tokens, so a long one gets fewer peers: this many tokens, squared, in all. */
const ALIGNMENT_WORK = 2_000_000;

interface Match {
  translation: Translation;
  sketches: Sketch[];
  alignment: Alignment;
}

const sizeOf = ({ body }: Routine): number => body.last - body.first + 1;

/** Takes each difference between the student's program and the nearest correct ones as a separate edit. */
export const proposePeerEdits: Propose = async (context, suggest) => {
  const { program, problem, index, round } = context;
  const done = PEERS[round - 1] ?? 0;
  const called = new Set(problem.tests.flatMap((test) => codeOf(test).match(/\w+(?=\s*\()/g) ?? []));
  const byPeer = new Map<Program, Family[]>();
  for (const routine of context.routines) {
    const tested = called.has(routine.name) || /^__|\W/.test(routine.name);
    const count = Math.max(2, Math.min(PEERS[round] ?? 0, Math.floor(ALIGNMENT_WORK / sizeOf(routine) ** 2)));
    const peers = nearestPeers(index.library, program, routine, count, tested && routine.name !== '');
    const matches = peers.slice(done).flatMap((peer) => matchesWith(context, routine, peer, peers.length <= 3));
    matches.sort((a, b) => a.alignment.cost - b.alignment.cost);
    matches.forEach((match, rank) => {
      const family = suggestMatch(context, suggest, routine, match, done / 2 + rank);
      const source = match.translation.peer.program;
      if (match === matches.find(({ translation }) => translation.peer === match.translation.peer)) {
        byPeer.set(source, [...(byPeer.get(source) ?? []), family]);
      }
    });
  }
  // A helper and its caller often have to change together.
  for (const families of [...byPeer.values()].filter(({ length }) => length > 1).slice(0, 4)) {
    const groups = families.flatMap(({ edits, groups: inner }) => [edits, ...inner]);
    suggest.family(
      families.flatMap(({ edits }) => edits),
      groups,
      0.3,
    );
  }
};

function suggestMatch(context: Context, suggest: Suggestions, routine: Routine, match: Match, rank: number): Family {
  const { translation, sketches, alignment } = match;
  const weight = 1 / (2 + rank / 2);
  const family = familyOf(context.program, translation, alignment.differences);
  suggest.family(family.edits, family.groups, weight);
  const tests = stateTests(context.program, routine);
  for (const difference of alignment.differences)
    suggestForOwnStates(context.program, suggest, translation, difference, { tests, weight });
  const whole = rank < 2 ? wholeBody(context.program, routine, match) : null;
  if (whole) suggest.family([whole], [], weight / 2);
  harvest(context.ingredients, routine, translation, sketches, { weight, proposer: 'peer' });
  return family;
}

/** The last resort: the peer's way instead of the student's. Declarations without a value stay. */
function wholeBody(program: Program, { body }: Routine, { translation, sketches }: Match): Edit | null {
  const first = body.statements.find(({ kind }) => kind !== 'declaration' || program.grammar.declaresAnywhere);
  const last = body.statements.at(-1);
  const text = first && body.form === 'block' ? translation.statements(sketches, first.start) : null;
  return first && last && text ? replaceStatements(program, first, last, text) : null;
}

/** The peer's best alignment; with `thorough`, as when it is the only peer, every distinct one. */
export function matchesWith(context: Context, routine: Routine, peer: Peer, thorough: boolean): Match[] {
  const { program } = context;
  const [own, theirs] = [usagesIn(program, routine), usagesIn(peer.program, peer.routine)];
  const shapes = formsOf(program, routine, peer);
  const align = (mapping: Mapping, options: Sketch[][]): Match[] => {
    context.task.work.spend(OWN_PRICES.aligning * options.length * sizeOf(routine) * sizeOf(peer.routine));
    const translation = new Translation(context, peer, mapping);
    const aligner = new Aligner(program, translation);
    return options
      .map((sketches) => ({ translation, sketches, alignment: aligner.bodies(routine.body, sketches) }))
      .sort((a, b) => a.alignment.cost - b.alignment.cost);
  };

  const matches = align(mapVariables(program, own, theirs), shapes);
  const best = matches[0] as Match;
  const votes = new Map<string, number>();
  for (const difference of best.alignment.differences) {
    for (const pair of difference.kind === 'nodes' ? difference.diff.pairs : [])
      votes.set(pair, (votes.get(pair) ?? 0) + 1);
  }
  const revised = mapVariables(program, own, theirs, votes);
  const changed = [...revised].some(([from, to]) => best.translation.mapping.get(from) !== to);
  if (changed) matches.push(...align(revised, [best.sketches]));
  // With no other peer to offer another view, each pairing of variables is doubted in turn.
  for (const [from, to] of thorough ? revised : []) {
    const other = mapVariables(program, own, theirs, new Map([...votes, [`${from} ${to}`, -10]]));
    if (other.get(from) !== to) matches.push(...align(other, [best.sketches]));
  }
  return matches.sort((a, b) => a.alignment.cost - b.alignment.cost).slice(0, thorough ? undefined : 1);
}

/** The distinct ways to write the peer's routine that could bring it nearer to the student's. */
function formsOf(student: Program, routine: Routine, peer: Peer): Sketch[][] {
  const hasWhile = statementsIn(routine.body).some(({ node }) => node.type === 'while_statement');
  const forms = (['kept', 'flat', 'nested'] as const).flatMap((branches): Form[] =>
    (hasWhile && student.grammar.braces ? [false, true] : [false]).map((whileLoops) => ({ branches, whileLoops })),
  );
  const outline = (sketches: Sketch[]): string =>
    sketchesIn(sketches)
      .map(({ bodies, asWhile }) => `${bodies.length}${asWhile}`)
      .join();
  const shapes = forms.map((form) => sketchBody(peer.program, peer.routine.body, form));
  return [...new Map(shapes.map((sketches) => [outline(sketches), sketches])).values()];
}
