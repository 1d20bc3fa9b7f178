import { argumentsOf, type Node, statementAt } from '../../../program/index.js';
import type { ErrorSite, Remedy } from '../fault.js';
import { insertion } from '../lines.js';
import { nodesOn, removeStatement } from './place.js';

/** A conversion that takes an argument, or one that does not: `%%`, and scanf's `%*d`. */
export const CONVERSION = /%%|%\*[a-z[]|(%[-+ #0]*\d*(?:\.\d+)?)((?:hh|ll|[hlLz])?[a-zA-Z[])/g;

const LETTERS: Partial<Record<string, string>> = {
  int: 'd',
  double: 'f',
  'long int': 'ld',
  'long long int': 'lld',
  'unsigned int': 'u',
  'long unsigned int': 'lu',
  size_t: 'lu',
  'char *': 's',
  'int *': 'd',
  'float *': 'f',
  'double *': 'lf',
  'long int *': 'ld',
};

interface FormatCall {
  call: Node;
  format: Node;
  conversions: RegExpExecArray[];
  /** All of them, the format included. */
  values: Node[];
}

function formatCalls(site: ErrorSite): FormatCall[] {
  const { grammar } = site.program;
  return nodesOn(site, grammar.calls).flatMap((call) => {
    const values = argumentsOf(call);
    const format = values.find(({ type }) => grammar.strings.includes(type));
    if (!format || !/(printf|scanf)$/.test(call.children[0]?.text ?? '')) return [];
    return { call, format, values, conversions: [...format.text.matchAll(CONVERSION)].filter((match) => match[1]) };
  });
}

export const removeEmptyPrint: Remedy = (site) =>
  formatCalls(site).flatMap(({ call, format }) => {
    const statement = statementAt(site.program, call);
    return format.text === '""' && statement?.kind === 'simple' ? [[removeStatement(site.program, statement)]] : [];
  });

export const removeExtraArguments: Remedy = (site) =>
  formatCalls(site).flatMap(({ format, conversions, values }) => {
    const [lastUsed, last] = [values[values.indexOf(format) + conversions.length], values.at(-1)];
    return lastUsed && last && lastUsed !== last ? [[{ start: lastUsed.end, end: last.end, text: '' }]] : [];
  });

/** Argument number `position` has type `actual` where the format wants `wanted`. */
export const matchConversion: Remedy = (site) => {
  const { position, wanted = '', actual = '' } = site.parts;
  return formatCalls(site).flatMap(({ format, conversions, values }) => {
    const value = values[Number(position) - 1];
    const conversion = value && conversions[values.indexOf(value) - values.indexOf(format) - 1];
    if (!value || !conversion) return [];
    const [wantsAddress, isAddress] = [wanted.endsWith('*'), actual.includes('*')];
    const isReading = /scanf/.test(format.parent?.parent?.children[0]?.text ?? '');
    if (isReading && !isAddress) return [[insertion(value.start, '&')]];
    if (value.children[0]?.text === '&' && (!wantsAddress || actual.includes('(*)'))) {
      return [[{ start: value.start, end: value.start + 1, text: '' }]];
    }
    const start = format.start + conversion.index + (conversion[1]?.length ?? 0);
    const letters = [LETTERS[actual] ?? [], actual === (isReading ? 'char *' : 'int') ? 'c' : []].flat();
    return letters.map((text) => [{ start, end: start + (conversion[2]?.length ?? 0), text }]);
  });
};
