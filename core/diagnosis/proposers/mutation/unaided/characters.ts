/** A mark that the failing calls hold and the program does not allow for, such as a second kind of separator. */
import { statementsOf, type Test } from '../../../../problem/index.js';
import {
  calledName,
  DATA_LITERAL,
  joined,
  type Node,
  replaceNode,
  replaceRange,
  textOf,
  tight,
} from '../../../../program/index.js';
import type { Context } from '../../proposer.js';
import type { Scope } from '../scope.js';
import { literalOf, missesOf, withText } from './misses.js';

const MAX_MARKS = 3;

function marksIn(code: string): string[] {
  const texts = (code.match(new RegExp(DATA_LITERAL, 'g')) ?? []).map((literal) => literal.slice(1, -1));
  return [...new Set(texts.join('').match(/\\[ntr]|[ -&(-/:-@[\]-`{-~]|'/g))];
}

/** Those that the fewest passing calls hold come first. A hidden test's are its secret. */
function suspectMarks(context: Context): string[] {
  const misses = missesOf(context);
  const failing = misses.flatMap(({ test, call }) => (test.public ? marksIn(statementsOf(call)) : []));
  const all = context.task.checks.flatMap((check) => marksIn(statementsOf((context.task.tests[check] as Test).input)));
  const share = (mark: string): number =>
    failing.filter((each) => each === mark).length / all.filter((each) => each === mark).length;
  return [...new Set(failing)].sort((a, b) => share(b) - share(a)).slice(0, MAX_MARKS);
}

export function addCharacters({ program, suggest, context, nodes }: Scope): void {
  const { strings, characters, calls, words } = program.grammar;
  const isMarks = (token: Node): boolean =>
    [...strings, ...characters].includes(token.type) &&
    /^[^a-zA-Z\d]+$|\[.*\]/.test(literalOf(token).inside.replace(/\\+./g, ' '));
  const literals = nodes.filter(isMarks);
  const splits = nodes.filter((node) => calls.includes(node.type) && calledName(node)?.text === 'split');
  for (const mark of literals.length + splits.length > 0 ? suspectMarks(context) : []) {
    for (const token of suggest.eachOf(literals)) {
      const literal = literalOf(token);
      const { inside } = literal;
      const [parent, call] = [token.parent as Node, token.parent?.parent];
      const withMark = (node: Node): string =>
        textOf(program, { start: node.start, end: token.start }) +
        withText(literal, mark) +
        textOf(program, { start: token.end, end: node.end });
      const operator = parent.children[1]?.text ?? '';
      suggest.edit(0.1, () => replaceRange(program, token, withText(literal, mark)));
      if (/^[=!]=$/.test(operator))
        suggest.edit(0.4, () =>
          replaceNode(
            program,
            parent,
            joined(program, textOf(program, parent), operator === '==' ? words.or : words.and, withMark(parent)),
          ),
        );
      else if (/^(list|tuple|set)$/.test(parent.type))
        suggest.edit(0.4, () => replaceRange(program, token, `${token.text}, ${withText(literal, mark)}`));
      else if (strings.includes(token.type) && !inside.includes(mark))
        suggest.edit(0.4, () =>
          replaceRange(
            program,
            token,
            withText(
              literal,
              inside.replace(/-?\](?!.*\])|$/, (end) => mark + end),
            ),
          ),
        );
      if (call && calledName(call)?.text === 'replace' && parent.children[1] === token)
        suggest.edit(0.8, () => replaceNode(program, call, `${textOf(program, call)}.replace${withMark(parent)}`));
    }
    for (const split of suggest.eachOf(splits)) {
      const text = split.children[0]?.type === 'attribute' ? split.children[0].children[0] : split.children[0];
      if (text)
        suggest.edit(0.4, () =>
          replaceNode(
            program,
            text,
            `${tight(program, textOf(program, text))}.replace("${mark.replace('"', '\\"')}", " ")`,
          ),
        );
    }
  }
}
