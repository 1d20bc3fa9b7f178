/** Reads the unique ids of JUnit's platform, such as `[engine:junit-jupiter]/[class:a.StackTest]/[method:pops()]`. */

export interface TestId {
  packageName: string;
  /** The top-level class, and any that are nested in it. */
  classes: string[];
  method: string;
  /** For one case of a parameterized, repeated or dynamic test, its number from 1. */
  invocation?: number;
}

const SEGMENT = /\[([\w-]+):([^\]]*)\]/g;
/** `pops(a.StackTest)`, or `pops[2](a.StackTest)` with parameters. */
const VINTAGE_TEST = /^([^[(]+)(\[.*\])?\(([^()]+)\)$/s;

export function parseTestId(id: string): TestId {
  let [type, method] = ['', ''];
  let invocation: number | undefined;
  for (const [, kind = '', encoded = ''] of id.matchAll(SEGMENT)) {
    const value = encoded.replace(/%[0-7][\dA-F]/g, decodeURIComponent);
    if (kind === 'class' || kind === 'runner') type = value;
    else if (kind === 'nested-class') type += `$${value}`;
    else if (value.startsWith('#')) invocation ??= Number(value.slice(1));
    else if (kind === 'test') {
      const [, name = method, row, owner = type] = VINTAGE_TEST.exec(value) ?? [];
      [method, type] = [name, owner];
      if (row) invocation = (Number.parseInt(row.slice(1), 10) || 0) + 1;
    } else if (kind !== 'engine') method = value.replace(/\(.*/s, '');
  }
  const dot = type.lastIndexOf('.');
  const classes = type.slice(dot + 1).split('$');
  return { packageName: type.slice(0, Math.max(0, dot)), classes, method, ...(invocation && { invocation }) };
}

/** Whether the second is the first, or a test inside it. */
export const covers = (outer: string, inner: string): boolean => inner === outer || inner.startsWith(`${outer}/`);
