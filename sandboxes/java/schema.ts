/**
 * Writes many candidates as one Java program.
 *
 * A method may hold 64 KB of bytecode, and is never compiled to machine code above 8 KB, so variants are not switched
 * in place as they are in C. They are moved to small methods of their own, which take the locals in scope as
 * parameters and hand back those that they assign, and any `break` or `continue`, through static fields.
 */

import { groupBy } from '../collections.js';
import type { Span } from '../sandbox.js';
import { encloses, type Place } from '../schema/places.js';
import type { Variant } from '../schema/plan.js';
import { mayAssign } from './declarations.js';
import type { Layout } from './layout.js';
import type { Region } from './protocol.js';
import { type EditSite, siteOf } from './sites.js';

export interface Schema {
  text: string;
  /** In the order of the text, each with its site and the number that chooses it there. */
  variants: { variant: Variant; site: number; choice: number }[];
  /** The start and end of each variant's block. */
  spans: number[];
}

/** The size of `RungSchema.chosen`. */
export const MAX_SITES = 4096;
/** Source that stays well under 8 KB of bytecode. */
const CHARS_PER_METHOD = 3000;
/** What a `case` adds to its variant, in the same unit. */
const CASE_CHARS = 12;
/** How a variant of a statement was left, in `RungSchema.exit`. */
const EXIT = { returned: 0, completed: 1, broke: 2, continued: 3 };

interface Switched extends EditSite {
  place: Place;
  number: number;
  variants: Variant[];
  /** The locals that some variant may assign. */
  assigned: Region[];
}

const isStatement = ({ place }: Switched) => place.kind === 'statement' || place.kind === 'gap';
const holderName = (site: Switched, part: number) => `rung$${site.number}_${part}`;
const savedName = (local: Region) => `rung$${local.name}_${local.start}`;
const parametersOf = (site: EditSite) => site.locals.filter(({ kind }) => kind !== 'constant');
const argumentsOf = (site: EditSite) =>
  parametersOf(site)
    .map(({ name }) => `, ${name}`)
    .join('');
const saves = ({ assigned }: Switched) => assigned.map((local) => `${savedName(local)} = ${local.name};`).join('');
const restores = ({ assigned }: Switched) =>
  assigned.map((local) => `${local.name} = (${local.type}) ${savedName(local)};`).join('');
/** A static field cannot have the type of a class's or a method's parameter. */
const savedType = ({ type }: Region) => (zeroOf(type) === 'null' ? 'java.lang.Object' : type);

function zeroOf(type: string): string {
  if (type === 'void') return '';
  if (type === 'boolean') return 'false';
  return /^(byte|short|char|int|long|float|double)$/.test(type) ? '0' : 'null';
}

/** The text before and after a site's original text. */
function switchAround(site: Switched): [string, string] {
  const chosen = `RungSchema.chosen[${site.number}]`;
  const call = `${holderName(site, 0)}(${chosen}${argumentsOf(site)})`;
  if (!isStatement(site)) {
    const result = `${site.type} rung$r = ${call}; ${restores(site)} yield rung$r;`;
    if (site.assigned.length > 0) return [`switch (${chosen}) { case 0 -> (`, `); default -> { ${result} } }`];
    // The cast keeps the other branch from unboxing or widening the original.
    // A generic type needs none, and a cast would hide it from `new ArrayList<>()`.
    const cast = site.type.includes('<') ? '' : `(${site.type}) `;
    return [`(${chosen} == 0 ? ${cast}(`, `) : ${call})`];
  }
  const [assign, result] = site.type === 'void' ? ['', ''] : [`${site.type} rung$r = `, 'rung$r'];
  const leave = [
    `${assign}${call}; int rung$e = RungSchema.takeExit();`,
    site.method.name === 'compact' ? '' : `if (rung$e == ${EXIT.returned}) return ${result};`,
    restores(site),
    site.breakable ? `if (rung$e == ${EXIT.broke}) break;` : '',
    site.inLoop ? `if (rung$e == ${EXIT.continued}) continue;` : '',
  ];
  return [`{ if (${chosen} == 0) {`, `} else { ${leave.join('')} } }`];
}

/** The text of a holder's body before and after its variants, each of which ends with `break rung$n`. */
function holderAround(site: Switched): [string, string] {
  if (!isStatement(site)) {
    return [`${site.type} rung$r = ${zeroOf(site.type)}; rung$n: {`, `} ${saves(site)} return rung$r;`];
  }
  const broke = `rung$e = ${EXIT.broke}; break rung$n;`;
  const [open, close] = site.inLoop ? ['do {', `} while (false); rung$e = ${EXIT.continued};`] : ['', ''];
  return [
    `int rung$e = ${EXIT.completed}; rung$n: { ${open}`,
    `${broke} ${close} } ${saves(site)} RungSchema.exit = rung$e; return ${zeroOf(site.type)};`,
  ];
}

function partsOf(variants: readonly Variant[]): Variant[][] {
  const parts: Variant[][] = [];
  let chars = Number.POSITIVE_INFINITY;
  for (const variant of variants) {
    if (chars + variant.text.length > CHARS_PER_METHOD) {
      parts.push([]);
      chars = 0;
    }
    parts.at(-1)?.push(variant);
    chars += variant.text.length + CASE_CHARS;
  }
  return parts;
}

function switchedSites(outline: readonly Region[], variants: Iterable<Variant>): Switched[] {
  return [...groupBy(variants, ({ place }) => place)]
    .sort(([a], [b]) => a.order - b.order)
    .flatMap(([place, own], number) => {
      const site = siteOf(outline, place);
      if (!site) return [];
      const texts = own.map(({ text }) => text).join(';');
      const assigned = site.locals.filter(({ kind, name }) => kind === 'variable' && mayAssign(texts, name));
      return [{ ...site, place, number, variants: own, assigned }];
    });
}

/** `outline` and the variants' places are in the offsets of the student's own text. */
export function writeSchema(layout: Layout, outline: readonly Region[], variants: Iterable<Variant>): Schema {
  const sites = switchedSites(outline, variants);
  const schema: Schema = { text: '', variants: [], spans: [] };
  const original = ({ start, end }: Span) =>
    layout.text.slice(start + layout.inserted.length, end + layout.inserted.length);
  let nextSite = 0;

  function writeVariant(site: Switched, variant: Variant, choice: number): void {
    schema.spans.push(schema.text.length);
    // The line break ends any `//` comment. Compilation.java expects the `break` to touch the block.
    schema.text += isStatement(site) ? `{${variant.text}\n}` : `{rung$r = (${variant.text}\n);}`;
    schema.spans.push(schema.text.length);
    schema.text += 'break rung$n;';
    schema.variants.push({ variant, site: site.number, choice });
  }

  function writeHolder(site: Switched, part: readonly Variant[], index: number, first: number): void {
    const parameters = parametersOf(site).map(({ type, name }) => `, ${type} ${name}`);
    const modifier = site.method.kind === 'static method' ? 'static ' : '';
    schema.text += `\nprivate ${modifier}${site.method.value} ${site.type} ${holderName(site, index)}(int rung$v${parameters.join('')}) {`;
    if (first + part.length <= site.variants.length) {
      const next = `${holderName(site, index + 1)}(rung$v${argumentsOf(site)});`;
      schema.text += `if (rung$v >= ${first + part.length}) ${site.type === 'void' ? `{ ${next} return; }` : `return ${next}`}`;
    }
    for (const { kind, type, name, value } of site.locals) {
      if (kind === 'constant') schema.text += `final ${type} ${name} = ${value};`;
    }
    const [open, close] = holderAround(site);
    // Where `break` has nothing to leave, javac must see it outside the `switch` to refuse it.
    const isApart = ({ text }: Variant) => !site.breakable && text.includes('break');
    schema.text += open;
    part.forEach((variant, at) => {
      if (!isApart(variant)) return;
      schema.text += `if (rung$v == ${first + at}) {`;
      writeVariant(site, variant, first + at);
      schema.text += '}';
    });
    schema.text += 'switch (rung$v) {';
    part.forEach((variant, at) => {
      if (isApart(variant)) return;
      schema.text += `case ${first + at}:`;
      writeVariant(site, variant, first + at);
    });
    schema.text += `} ${close} }`;
  }

  function writeMembers(own: readonly Switched[]): void {
    for (const local of new Set(own.flatMap((site) => site.assigned))) {
      schema.text += `private static ${savedType(local)} ${savedName(local)};`;
    }
    for (const site of own) {
      let first = 1;
      partsOf(site.variants).forEach((part, index) => {
        writeHolder(site, part, index, first);
        first += part.length;
      });
    }
  }

  function writeSwitched(outer: Span): void {
    let position = outer.start;
    for (let site = sites[nextSite]; site && encloses(outer, site.place); site = sites[nextSite]) {
      nextSite++;
      const [open, close] = switchAround(site);
      schema.text += original({ start: position, end: site.place.start }) + open;
      writeSwitched(site.place);
      schema.text += close;
      position = site.place.end;
    }
    schema.text += original({ start: position, end: outer.end });
  }

  let position = layout.insertedAt;
  schema.text = `${layout.text.slice(0, position)}import rung.RungSchema;${layout.inserted}`;
  for (const method of new Set(sites.map((site) => site.method))) {
    writeSwitched({ start: position, end: method.end });
    writeMembers(sites.filter((site) => site.method === method));
    position = method.end;
  }
  schema.text += original({ start: position, end: layout.text.length });
  return schema;
}
