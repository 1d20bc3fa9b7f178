import { declarationsOf } from '../../../../sandboxes/java/declarations.js';
import { child } from '../../../program/index.js';
import type { Compiler, Fault, Remedy } from '../fault.js';
import { insertion } from '../lines.js';
import { lineOfPrivate, lineOfUnclosedBrace } from '../locate.js';
import { addReturn, declare, dropRedeclaration, initialise, widenScope } from '../remedies/declarations.js';
import { importName, respell, useAnotherVariable } from '../remedies/names.js';
import { nodesOn } from '../remedies/place.js';
import { balanceBraces, braceAboveElse, closeQuote, endLineWith, substitute } from '../remedies/punctuation.js';
import { removeMain, unwrapClass } from '../remedies/surroundings.js';
import { removeUnreachable } from '../remedies/unused.js';
import { ASSIGNMENT, BRACE_KEYWORDS, BRACE_SLIPS, SAYS, words } from './common.js';

/** An array has `length`, a string `length()` and a list `size()`. */
const otherLength: Remedy = (site) =>
  ['length', 'size'].includes(site.parts.name ?? '')
    ? ['.length()', '.length', '.size()'].flatMap((text) => substitute(/\.(?:length|size)\b(?: *\(\))?/, text)(site))
    : [];

const callMethod: Remedy = (site) =>
  substitute(new RegExp(`\\.${site.parts.name}\\b(?! *\\()`), `.${site.parts.name}()`)(site);

const cast: Remedy = (site) => {
  const values = nodesOn(site).filter(
    (node) =>
      node === child(node.parent, 'value') ||
      (node.parent?.type === 'assignment_expression' && node.field === 'right') ||
      (node.parent?.type === 'return_statement' && node === node.parent.children[1]),
  );
  return values.map(({ start, end, type }) =>
    type === 'binary_expression'
      ? [insertion(start, `(${site.parts.wanted}) (`), insertion(end, ')')]
      : [insertion(start, `(${site.parts.wanted}) `)],
  );
};

const toCharacter = substitute(/"(\\?.)"/, "'$1'");
const toText = substitute(/'((?:\\.|[^'\\])*)'/, '"$1"');
const toComparison = substitute(ASSIGNMENT, '==');

/** The program compiles, but the tests cannot call it. javac's own words would describe a call that is not the student's. */
const CALLS: Fault[] = [
  {
    pattern: /^The tests .*?(?<name>\w+)\([^()]*\) has private access/,
    says: '"{name}" is private, so only its own class can use it. The tests are outside that class, and cannot.',
    locate: lineOfPrivate,
    remedies: [substitute(/private\b/, 'public')],
  },
  {
    pattern: /^The tests need 'public static void main/,
    says: 'The tests start your program at its main method, and found none that they can run. Check how main is declared.',
  },
  {
    pattern: /^The tests cannot call.*cannot find symbol\s+symbol: (?:class|variable) (?<name>[A-Z]\w*[a-z]\w*)/,
    says: 'The tests use a class named "{name}", and your code has none there. Check its spelling and capitals, and that you sent every file.',
  },
  {
    pattern: /^The tests cannot call.*cannot find symbol\s+symbol: variable (?<name>\w+)\s+location:/,
    says: 'The tests use a field or constant named "{name}", and your code has none there. Check its spelling and capitals.',
  },
  {
    pattern:
      /^The tests cannot call.*(?:constructor (?<name>\w+) in .* cannot be applied|no suitable constructor found for (?<other>\w+)|cannot infer type arguments for (?<generic>\w+)<>)/,
    says: 'The tests make a new {name}{other}{generic}, and the class has no constructor that takes their arguments. Check its parameters. A constructor has the name of its class, and no return type.',
  },
  {
    pattern: /^The tests cannot call.*non-static method (?:<\w+>)?(?<name>\w+)/,
    says: 'The tests call "{name}" on the class itself, but yours needs an object.',
  },
  {
    pattern: /^The tests cannot call.*unreported exception (?:\w+\.)*(?<name>\w+)/,
    says: 'Your code declares that it throws {name}, and the tests call it where they do not allow for that.',
  },
  {
    pattern:
      /^The tests cannot call.*cannot find symbol\s+symbol: method (?<name>\w+).*\s+location: (?:variable \w+ of type|class) (?<owner>\w+)/,
    says: 'The tests call a method named "{name}" on the class {owner}, which has none. Check the spelling and capitals of its name.',
  },
  {
    pattern: /^The tests cannot call.*method (?<name>\w+) in .* cannot be applied/,
    says: 'The tests cannot call "{name}" with their arguments. Check the number and types of its parameters against the problem.',
  },
  {
    pattern: /^The tests cannot call.*cannot find symbol\s+symbol: method (?<name>\w+)/,
    when: (code, _, { name }) =>
      declarationsOf(code).types.some(({ methods }) => methods.some((each) => each.name === name)),
    says: 'The tests cannot reach "{name}", because it is inside a class. This problem asks for the method alone.',
    remedies: [unwrapClass],
  },
  {
    pattern: /^The tests cannot call.*cannot find symbol\s+symbol: method (?<name>\w+)/,
    says: 'The tests call a method named "{name}", and your code has none. Check the spelling and capitals of its name.',
  },
  {
    pattern: /^The tests cannot call/,
    says: 'The tests cannot call your method. Check its name, its parameters and their types against the problem.',
  },
];

const SYNTAX: Fault[] = [
  { pattern: /';' expected/, says: SAYS.semicolon, syntax: true, remedies: [endLineWith(';')] },
  {
    pattern: /reached end of file while parsing/,
    says: SAYS.unclosedBrace,
    syntax: true,
    locate: lineOfUnclosedBrace,
    remedies: [balanceBraces],
  },
  { pattern: /unclosed string literal/, says: SAYS.quote, syntax: true, remedies: [closeQuote] },
  {
    pattern: /(?:unclosed|empty) character literal/,
    says: 'Single quotes hold exactly one character, and must be closed.',
    syntax: true,
    remedies: [toText, closeQuote],
  },
  { pattern: /unclosed comment/, says: 'A comment starts on this line and is never closed.', syntax: true },
  { pattern: /illegal character/, says: SAYS.character, syntax: true },
  { pattern: /'else' without 'if'/, says: SAYS.loneElse, syntax: true, remedies: [balanceBraces, braceAboveElse] },
  {
    pattern: /illegal start of type/,
    when: (code, line) => /^\s*import\b/.test(code.split('\n')[(line ?? 0) - 1] ?? ''),
    says: 'This code is put inside a class, where an import is not allowed. Write a library class by its full name, such as java.util.List.',
  },
  {
    pattern: /class, interface,.* expected|illegal start of type/,
    says: SAYS.strayCode,
    syntax: true,
    remedies: [balanceBraces, braceAboveElse],
  },
  { pattern: /'[()[\]]'.* expected/, says: SAYS.bracket, syntax: true },
  {
    pattern: /not a statement/,
    says: 'Something on this line is not a complete statement: it works out a value but does nothing with it.',
    syntax: true,
    remedies: [substitute(/==/, '='), substitute(/([-+*/%])(?= )/, '$1=')],
  },
  {
    pattern: /illegal start of expression/,
    says: 'A value is missing on this line, or something stands where a value should be. If the line starts a method, a brace above is not closed.',
    syntax: true,
  },
  {
    pattern: /return type required/,
    says: 'This method does not say what type it returns, or the line is outside any method.',
    syntax: true,
  },
  { pattern: /^(?!incompatible)[^\n]* expected$/m, says: SAYS.syntax, syntax: true },
];

const NAMES: Fault[] = [
  {
    pattern: /cannot find symbol[\s\S]*?method (?<name>\w+)/,
    says: 'There is no method "{name}" that can be called like this. Check its spelling, its capitals, and the type of the value before the dot.',
    remedies: [otherLength, respell],
  },
  {
    pattern: /cannot find symbol[\s\S]*?symbol: +class (?<name>\w+)/,
    says: 'The type "{name}" is not known here. Check its spelling and capitals, and whether it needs an import.',
    remedies: [importName, respell],
  },
  {
    pattern: /cannot find symbol[\s\S]*?variable (?<name>\w+)\s+location: +variable/,
    says: 'This value has no field called "{name}". Check the spelling, and whether it is a method, which must be called.',
    remedies: [otherLength, callMethod, respell],
  },
  {
    pattern: /cannot find symbol[\s\S]*?variable (?<name>\w+)/,
    says: SAYS.unknownName,
    remedies: [importName, widenScope, otherLength, respell, declare, useAnotherVariable],
  },
  {
    pattern: /package (?<name>\w+)\S* does not exist/,
    says: 'The name "{name}" is not known here. Check its spelling and capitals.',
    remedies: [respell],
  },
  { pattern: /method main\(.*\) is already defined/, says: SAYS.secondMain, remedies: [removeMain] },
  { pattern: /variable (?<name>\w+) is already defined/, says: SAYS.redeclared, remedies: [dropRedeclaration] },
  {
    pattern: /variable (?<name>\w+) might not have been initialized/,
    says: SAYS.uninitialised,
    remedies: [initialise],
  },
  {
    pattern: /(?<name>\w+)(?:\([^()]*\))? has private access/,
    says: '"{name}" is private, so only its own class can use it.',
  },
  {
    pattern: /cannot assign a value to (?:static )?final variable (?<name>\w+)/,
    says: '"{name}" is final, so it cannot be given another value.',
  },
  {
    pattern: /(?<owner>\w+) is not abstract and does not override abstract method (?<name>\w+)/,
    says: 'The class {owner} must have a method "{name}", and has none that fits. Check its spelling and its parameters.',
  },
  {
    pattern: /method does not override or implement/,
    says: 'This method is marked @Override, but the class inherits none with this name and these parameters.',
  },
  {
    pattern: /non-static \w+ (?<name>\w+).* static context/,
    says: '"{name}" belongs to an object, but it is used here without one.',
  },
];

const FLOW: Fault[] = [
  { pattern: /missing return statement/, says: SAYS.missingReturn, remedies: [addReturn] },
  { pattern: /missing return value/, says: SAYS.bareReturn, remedies: [addReturn] },
  {
    pattern: /unreachable statement/,
    says: 'This statement can never run: what comes before it always returns, jumps away or loops for ever.',
    remedies: [removeUnreachable],
  },
  { pattern: /(?:break|continue) outside/, says: SAYS.outsideLoop },
  {
    pattern: /unreported exception (?:\w+\.)*(?<name>\w+)/,
    says: 'This line can throw {name}, which the method neither catches nor declares.',
  },
];

const TYPES: Fault[] = [
  {
    pattern: /possible lossy conversion from (?<actual>\w+) to (?<wanted>\w+)/,
    says: 'A value of type {actual} is put where type {wanted} is needed, which could lose part of it.',
    remedies: [cast],
  },
  {
    pattern: /incompatible types: (?:\w+\.)*(?<actual>\S+) cannot be converted to boolean/,
    says: 'True or false is needed here, but this gives a value of type {actual}. Check that it compares rather than assigns.',
    remedies: [toComparison],
  },
  {
    pattern: /incompatible types: (?:\w+\.)*(?<actual>\S+) cannot be converted to (?:\w+\.)*(?<wanted>\S+)/,
    says: 'This gives a value of type {actual} where type {wanted} is needed.',
    remedies: [toCharacter, toText],
  },
  {
    pattern: /unexpected return value/,
    says: 'This returns a value from a method that is declared to return nothing.',
  },
  {
    pattern: /incomparable types/,
    says: 'This compares two values of types that cannot be compared.',
    remedies: [toCharacter, toText],
  },
  {
    pattern: /bad operand types? .*operator '(?<name>[^']+)'/,
    says: 'The operator {name} does not work with the types of the values beside it.',
    remedies: [toComparison, toCharacter],
  },
  { pattern: /unexpected type/, says: SAYS.notAssignable, remedies: [toComparison] },
  {
    pattern: /(?<name>\w+) cannot be dereferenced/,
    says: 'A value of type {name} has no methods or fields, so a dot cannot follow it.',
    remedies: [substitute(/\.equals\("(\\?.)"\)/, " == '$1'"), substitute(/\.equals\(([^()]*)\)/, ' == $1')],
  },
  {
    pattern: /array required, but (?:\w+\.)*(?<name>\S+) found/,
    says: 'Square brackets work only on arrays, and this is of type {name}.',
    remedies: [substitute(/\[([^[\]]+)\]/, '.charAt($1)'), substitute(/\[([^[\]]+)\]/, '.get($1)')],
  },
  {
    pattern: /(?:method|constructor) (?<name>\w+) in .* cannot be applied|no suitable \w+ found for (?<other>\w+)/,
    says: 'The arguments of this call to "{name}{other}" are not the ones that it takes. Check their number and their types.',
  },
];

export const java: Compiler = {
  faults: [...CALLS, ...SYNTAX, ...NAMES, ...FLOW, ...TYPES],
  keywords: [...BRACE_KEYWORDS, ...words('public private static class boolean new import true false null')],
  library: {
    '': words(`String System Math Integer Double Character StringBuilder out print println printf length size equals
      equalsIgnoreCase charAt substring indexOf lastIndexOf contains startsWith endsWith isEmpty toLowerCase toUpperCase
      toCharArray toString trim split replace append add get abs min max pow sqrt parseInt valueOf next nextInt nextLine
      nextDouble hasNext hasNextInt isDigit isLetter`),
    ...Object.fromEntries(
      words(`Scanner Arrays List ArrayList Map HashMap Set HashSet Collections TreeMap TreeSet LinkedHashMap
        LinkedHashSet Comparator Objects`).map((name) => [`import java.util.${name};`, [name]]),
    ),
  },
  slips: BRACE_SLIPS,
  signs: [
    /\bSystem\.(?:out|in)\b/,
    /\bimport\s+java\./,
    /\b(?:public|private)\s+(?:static\s+)?[\w<>[\]]+\s+\w+\s*[({]/,
    /\b(?:String|boolean)(?:\[\])?\s+\w|\bint\[\]\s+\w/,
    /\.(?:charAt|equals|substring|nextInt)\s*\(|\.length\b(?!\s*\()/,
  ],
};
