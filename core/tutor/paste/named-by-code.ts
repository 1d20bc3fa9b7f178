/** Works out a problem from the code itself, and the names of its files. */
import { definedClasses, definedFunctions, type Listing } from '../../problem/index.js';
import { LIKENESS, likeness, stemOf } from '../files/names.js';
import { choose, type Naming } from './named.js';

const READS_INPUT = /\b(input\(|stdin\b|scanf\b|cin\b|System\.in\b)/;
/** Of a project's files, those that are compared with every problem's. */
const MAX_FILE_NAMES = 30;
/** These name many a program, whatever its problem. */
const COMMON_NAME = /^(main|solution|program|app|code|test|student|utils?|helpers?|node)$/i;

/** The one problem whose tests use a class that the code defines, or else call one of its functions. */
function namedByCode<T extends Listing>(code: string | null, problems: readonly T[]): Naming<T> {
  const functions = definedFunctions(code ?? '');
  const classes = definedClasses(code ?? '').filter((name) => !COMMON_NAME.test(name));
  const byClass = problems.filter((each) => each.classes?.some((name) => classes.includes(name)));
  const byFunction = (some: readonly T[]) =>
    some.filter((each) => each.functions.some((name) => functions.includes(name)));
  const naming = choose(byClass.length === 1 ? byClass : byFunction(byClass.length > 0 ? byClass : problems));
  if (naming?.kind !== 'named') return { kind: 'unnamed' };
  return READS_INPUT.test(code ?? '') ? { ...naming, doubt: 'helper' } : naming;
}

/** The one problem whose starter has a file of such a name. */
function namedByStarter<T extends Listing>(names: readonly string[], problems: readonly T[]): Naming<T> | undefined {
  const telling = (file: string) => !COMMON_NAME.test(stemOf(file));
  const atLeast = (least: number) =>
    problems.filter(({ files }) =>
      files?.some((file) => telling(file) && names.some((name) => likeness(name, file) >= least)),
    );
  const naming = choose(atLeast(LIKENESS.base)) ?? choose(atLeast(LIKENESS.part));
  return naming?.kind === 'named' ? naming : undefined;
}

/** For code that comes with no id. `names` are those of its files or blocks. */
export function namedByFiles<T extends Listing>(
  code: string | null,
  names: readonly string[],
  problems: readonly T[],
): Naming<T> {
  // Students start on a problem in a copy of the last one's file, so the code counts for more than its name.
  const byCode = namedByCode(code, problems);
  return byCode.kind === 'named' ? byCode : (namedByStarter(names.slice(0, MAX_FILE_NAMES), problems) ?? byCode);
}
