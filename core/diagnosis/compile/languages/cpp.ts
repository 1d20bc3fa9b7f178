import type { Compiler, Fault, Remedy } from '../fault.js';
import { insertion } from '../lines.js';
import { declare, widenScope } from '../remedies/declarations.js';
import { addHeading, addPrototype, importName, respell, strayUses, useAnotherVariable } from '../remedies/names.js';
import { substitute } from '../remedies/punctuation.js';
import { c } from './c.js';
import { IN_TESTS } from './c-faults/in-tests.js';
import { WITHOUT_MAIN } from './c-faults/syntax.js';
import { SAYS, words } from './common.js';

const STANDARD = {
  '#include <iostream>': words('cout cin cerr endl'),
  '#include <string>': words('string getline to_string stoi'),
  '#include <vector>': words('vector'),
  '#include <map>': words('map'),
  '#include <set>': words('set'),
  '#include <algorithm>': words('sort reverse min max swap find count min_element max_element'),
  '#include <numeric>': words('accumulate'),
  '#include <iomanip>': words('setw setfill setprecision'),
  '#include <sstream>': words('stringstream istringstream ostringstream'),
};

const BARE_NAME = new RegExp(
  String.raw`(?<![\w.:"']|:: |->)(${Object.values(STANDARD).flat().join('|')}|\w+_error|invalid_argument|out_of_range)\b`,
  'g',
);

/** Code that was written under `using namespace std`, for a program that has no such line. */
export const qualified = (code: string): string => code.replace(BARE_NAME, 'std::$1');

/** A name of the standard library that is included but not qualified. */
const useNamespace: Remedy = (site) => {
  const { program, parts } = site;
  if (!Object.values(STANDARD).some((names) => names.includes(parts.name ?? ''))) return [];
  const bare = strayUses(site).filter(({ first }) => program.tokens[first - 1]?.text !== '::');
  const opened = addHeading(program, 'using namespace std;');
  if (opened.length === 0) return [];
  return program.source.includes('std::') ? [bare.map(({ start }) => insertion(start, 'std::'))] : opened;
};

const FAULTS: Fault[] = [
  {
    pattern: /'(?<name>\w+)' (?:was not declared in this scope|does not name a type|has not been declared)/,
    says: SAYS.unknownName,
    hidesUse: true,
    remedies: [addPrototype, useNamespace, importName, widenScope, respell, declare, useAnotherVariable],
  },
  {
    pattern: /'(?<name>\w+)' (?:is not a member of|in namespace) 'std'/,
    says: 'The library has no "{name}" that is known here. Check its spelling, and that its header is included.',
    remedies: [importName, respell],
  },
  {
    pattern: /has no member named '(?<name>\w+)'/,
    says: 'This value has nothing called "{name}". Check the spelling, and the type of the value.',
    remedies: [respell, substitute(/\blength(?=\()/, 'size')],
  },
  {
    pattern:
      /invalid use of (?:non-static )?member function|unresolved overloaded function type>' .*to binary|cannot resolve overloaded function/,
    says: 'A function is named here but not called.',
    remedies: [substitute(/\.(size|length|empty|begin|end|front|back)\b(?! *\()/, '.$1()')],
  },
  {
    pattern: /no match for 'operator(?<name><<|>>)'/,
    says: 'The {name} on this line does not work with the values beside it. Check which way the arrows point, and the types.',
    remedies: [substitute(/>>/, '<<'), substitute(/<</, '>>')],
  },
  {
    pattern: /no match for 'operator(?<name>[^']+)'/,
    says: 'The operator {name} does not work with the types of the values beside it.',
    remedies: [substitute(/'(\\?.)'/, '"$1"')],
  },
  {
    pattern: /no matching function for call to '(?:[^'(]*::)?(?<name>\w+)/,
    says: 'No version of "{name}" takes these arguments. Check their number and their types.',
  },
  {
    pattern: /no declaration matches '[^'(]*?(?<name>~?\w+)\(/,
    says: 'The class declares no "{name}" like this one. Its parameters, return type and const must be the same in both places.',
  },
  {
    pattern: /'[^'(]*?(?<name>\w+)(?:\([^']*)?' is private within this context/,
    says: '"{name}" is private, so only its own class can use it.',
  },
  {
    pattern: /discards qualifiers|in read-only object/,
    says: 'This could change an object that is const here. A function that is not marked const counts as changing its object.',
  },
  { pattern: /conflicting declaration '[^']*?(?<name>\w+)'/, says: SAYS.redeclared },
  {
    pattern: /invalid conversion from|cannot convert|could not convert|conversion from .* requested/,
    says: 'A value on this line is not of the type that is needed there.',
    remedies: [substitute(/"(\\?.)"/, "'$1'"), substitute(/'(\\?.)'/, '"$1"')],
  },
];

export const cpp: Compiler = {
  faults: [...IN_TESTS, WITHOUT_MAIN, ...FAULTS, ...c.faults],
  keywords: [...c.keywords, ...words('using namespace bool true false auto class')],
  library: { ...c.library, ...STANDARD, '': words('size length empty push_back pop_back begin end front back substr') },
  slips: c.slips,
  // C's signs count too, so that C++ leads C by its own alone, and C is never foreign to a C++ problem.
  signs: [
    ...c.signs,
    /#\s*include\s*<(?:\w+|bits\/.*)>/,
    /\busing\s+namespace\b|\bstd::/,
    /\bcout\s*<</,
    /\bcin\s*>>/,
    /\bvector\s*</,
    /\.(?:push_back|size)\s*\(.*;/,
  ],
};
