/** Takes away what the student put around or beside a function, where the tests bring their own. */
import { child, descendants, indentAt } from '../../../program/index.js';
import type { Remedy } from '../fault.js';
import { deletion, replacement } from '../lines.js';
import { routineOn } from './place.js';

export const removeMain: Remedy = (site) => {
  const routine = routineOn(site);
  return routine?.name === 'main' ? [[deletion(site.program.source, routine.node)]] : [];
};

/** Leaves the members of the first class in its place. */
export const unwrapClass: Remedy = ({ program }) => {
  const type = descendants(program.root).find((node) => node.type === 'class_declaration');
  const body = child(type, 'body');
  const first = body?.children[1];
  if (!type || !body || !first) return [];
  const inside = program.source.slice(body.start + 1, body.end - 1).trim();
  return [[replacement(type, inside.replaceAll(`\n${indentAt(program, first.start)}`, '\n'))]];
};
