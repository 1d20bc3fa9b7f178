import { distance } from 'fastest-levenshtein';
import { isVisible, type Node, type Program, textOf } from '../../../program/index.js';
import type { ErrorSite, Mend, Remedy } from '../fault.js';
import { insertion, replacement } from '../lines.js';
import { routineOn } from './place.js';
import { resembles } from './punctuation.js';

const IMPORT_LINE = /^[ \t]*(?:#[ \t]*include|import)\b.*\n/gm;

/** The tokens that spell the name and mean no variable, within the function at fault. */
export function strayUses(site: ErrorSite): Node[] {
  const { program, parts } = site;
  const { first, last } = routineOn(site)?.node ?? program.root;
  return program.tokens
    .slice(first, last)
    .filter((token) => token.text === parts.name && !program.variableAt.has(token));
}

function visibleNames({ program, line }: ErrorSite): string[] {
  return program.variables.filter((variable) => isVisible(variable, line.end)).map(({ name }) => name);
}

function renamings(site: ErrorSite, names: string[]): Mend[] {
  const uses = strayUses(site);
  const typed = site.parts.name?.toLowerCase() ?? '';
  const nearestFirst = [...new Set(names)].sort(
    (a, b) => distance(typed, a.toLowerCase()) - distance(typed, b.toLowerCase()),
  );
  return nearestFirst.map((name) => uses.map((use) => replacement(use, name)));
}

export const respell: Remedy = (site) => {
  const { program, compiler, parts } = site;
  const own = [...visibleNames(site), ...program.routines.map(({ name }) => name)];
  const known = [...own, ...compiler.keywords, ...Object.values(compiler.library).flat()];
  return renamings(
    site,
    known.filter((name) => resembles(parts.name ?? '', name)),
  );
};

/** A name that is read but never given a value may be another variable under a name that it once had. */
export const useAnotherVariable: Remedy = (site) => {
  const isAssigned = strayUses(site).some(({ last }) => site.program.tokens[last]?.text === '=');
  return isAssigned ? [] : renamings(site, visibleNames(site));
};

export function addHeading({ source }: Program, heading: string): Mend[] {
  if (source.includes(heading)) return [];
  const last = [...source.matchAll(IMPORT_LINE)].at(-1);
  return [[insertion(last ? last.index + last[0].length : 0, `${heading}\n`)]];
}

export const importName: Remedy = ({ program, compiler, parts }) =>
  Object.entries(compiler.library).flatMap(([heading, names]) =>
    heading && names.includes(parts.name ?? '') ? addHeading(program, heading) : [],
  );

export const correctHeader: Remedy = ({ program, compiler, parts, line }) => {
  const headings = Object.keys(compiler.library).filter((heading) => heading.startsWith('#'));
  const gap = (heading: string): number => distance(heading, `#include <${parts.name?.toLowerCase()}>`);
  const near = headings.filter((heading) => gap(heading) <= 2).sort((a, b) => gap(a) - gap(b));
  const absent = near.filter((heading) => !program.source.includes(heading));
  return [...absent, ''].map((heading) => [replacement(line, heading)]);
};

/** For a function of the program's own that is called above its definition. */
export const addPrototype: Remedy = (site) => {
  const { program, parts, line } = site;
  const callee = program.routines.find(({ name, node }) => name === parts.name && node.start > line.end);
  const caller = routineOn(site);
  if (!callee || !caller) return [];
  const header = textOf(program, { start: callee.node.start, end: program.tokens[callee.body.first - 1]?.end ?? 0 });
  return [[insertion(caller.node.start, `${header};\n\n`)]];
};
