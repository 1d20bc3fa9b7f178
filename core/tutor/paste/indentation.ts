/** Mends Python that was copied from inside something else. Indentation that Python accepts is never touched. */
import { scan } from '../../program/index.js';

/** A line that starts a statement, unlike one within brackets or a long string. */
interface Statement {
  indent: string;
  first: string;
  last: string;
}

function statementsOf(code: string): Statement[] {
  const statements: Statement[] = [];
  let depth = 0;
  let indent: string | undefined;
  for (const { kind, text } of scan(`\n${code}`, 'python')) {
    const current = statements.at(-1);
    if (kind === 'space' && text.includes('\n') && depth === 0 && current?.last !== '\\') {
      indent = text.slice(Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\f')) + 1);
    }
    if (kind === 'space' || kind === 'comment') continue;
    if (indent !== undefined) statements.push({ indent, first: text, last: text });
    else if (current) current.last = text;
    indent = undefined;
    if (kind === 'token') depth = Math.max(0, depth + Number('([{'.includes(text)) - Number(')]}'.includes(text)));
  }
  return statements;
}

/** Whether each block is indented, each dedent returns to an open block, and `return` is inside a definition. */
function nests(statements: Statement[]): boolean {
  const open = [statements[0]?.indent.length ?? 0];
  let outermost = '';
  return statements.every(({ indent, first }, i) => {
    const isDeeper = indent.length > (open.at(-1) as number);
    if (isDeeper !== (statements[i - 1]?.last === ':')) return false;
    if (isDeeper) open.push(indent.length);
    while (open.length > 1 && indent.length < (open.at(-1) as number)) open.pop();
    if (open.length === 1) outermost = first;
    return indent.length === open.at(-1) && (first !== 'return' || /^(def|class|async)$/.test(outermost));
  });
}

function sharedIndent(statements: Statement[]): string {
  const least = statements.reduce(
    (a, { indent }) => (indent.length < a.length ? indent : a),
    statements[0]?.indent ?? '',
  );
  return statements.every(({ indent }) => indent.startsWith(least)) ? least : '';
}

/** Takes away the indentation that every statement shares, or all but the first, which chat clients trim. */
export function dedent(code: string): string {
  if (!/^[^\S\n]/m.test(code)) return code;
  const statements = statementsOf(code);
  const [first, ...rest] = statements;
  if (!first) return code;
  let shared = sharedIndent(statements);
  if (first.indent === '' && !nests(statements)) {
    const indent = sharedIndent(rest);
    if (nests([{ ...first, indent }, ...rest])) shared = indent;
  }
  if (shared === '') return code;
  return code
    .split('\n')
    .map((line) => (line.startsWith(shared) ? line.slice(shared.length) : line))
    .join('\n');
}
