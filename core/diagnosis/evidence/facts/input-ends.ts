/** Reads in C that meet the end of the input, or a blank, where their author expects something else. */
import {
  argumentsOf,
  child,
  clausesOf,
  contains,
  descendants,
  type Node,
  replaceRange,
  spelling,
  textOf,
  together,
} from '../../../program/index.js';
import { insertAt } from '../native/edits.js';
import { conversionsOf } from '../native/formats.js';
import { isCallOf, isSame, operatorOf, targetOf } from '../native/nodes.js';
import type { Detector, Fact } from './fact.js';

const mayLeave = (loop: Node): boolean => descendants(loop).some(({ text }) => /^(break|return|exit|goto)$/.test(text));

/** `while (scanf(…))`, though `scanf` gives -1 at the end of the input. */
export const endlessReads: Detector = ({ program, failure }) =>
  program.statements.flatMap(({ kind, condition, node }): Fact[] => {
    const clauses: Node[] = kind === 'loop' && condition ? clausesOf(program, condition) : [];
    const call = clauses.find((each) => isCallOf(each, 'scanf'));
    if (!call) return [];
    const certain = clauses.length === 1 && !mayLeave(node) && failure?.run.ending !== 'finished';
    const mends = [insertAt(program, call.end, ` == ${conversionsOf(call).length}`)];
    return [{ at: call, cause: 'end-of-input-missed', certain, mends }];
  });

/** A loop that reads characters until it meets one, in a run that never ended on an input that ends with another. */
export const untestedEnds: Detector = ({ program, failure }) => {
  if (!failure || failure.run.ending === 'finished') return [];
  const ending = JSON.stringify(failure.test.input.text.slice(-1)).replaceAll('"', "'");
  return program.statements.flatMap(({ kind, condition, node }): Fact[] => {
    if (kind !== 'loop' || !condition || mayLeave(node)) return [];
    const tests = clausesOf(program, condition).filter((each) => operatorOf(each) !== '&&');
    const [read, ...others] = descendants(node).filter((each) => isCallOf(each, 'getchar'));
    const target = read && others.length === 0 ? targetOf(read) : null;
    const goesOn = (test: Node): boolean => {
      const [left, right] = [child(test, 'left'), child(test, 'right')];
      const isOfRead = left !== null && (isSame(left, target) || contains(left, read as Node));
      return operatorOf(test) === '!=' && isOfRead && right?.type === 'char_literal' && spelling(right) !== ending;
    };
    if (!target || !tests.every(goesOn)) return [];
    const mends = [insertAt(program, condition.end, ` && ${textOf(program, target)} != EOF`)];
    return [{ at: condition, cause: 'end-never-tested', certain: failure.run.ending !== 'crashed', mends }];
  });
};

/** `%c` takes the blank after a number, in a program that has no thought of blanks. */
export const blankReads: Detector = ({ program }) => {
  const formats = descendants(program.root).flatMap((node) => (isCallOf(node, 'scanf') && argumentsOf(node)[0]) || []);
  const bare = formats.filter(({ text }) => /(?<! |\\n)%c/.test(text));
  const heedsBlanks = program.tokens.some(({ text }) => /^(' '|'\\n'|32|isspace|getchar)$/.test(text));
  if (!bare[0] || heedsBlanks || !formats.some(({ text }) => /%l*[dfs]/.test(text))) return [];
  const mend = together(bare.map((each) => replaceRange(program, each, each.text.replace(/(?<! |\\n)%c/g, ' %c'))));
  return [{ at: bare[0], cause: 'reads-blank', certain: false, mends: [mend] }];
};
