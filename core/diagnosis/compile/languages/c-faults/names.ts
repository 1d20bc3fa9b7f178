import type { Fault } from '../../fault.js';
import { insertion } from '../../lines.js';
import { isUnendedPrototype, lineMentioning } from '../../locate.js';
import { declare, declareAtTop, dropRedeclaration, initialise, widenScope } from '../../remedies/declarations.js';
import { addPrototype, correctHeader, importName, respell, useAnotherVariable } from '../../remedies/names.js';
import { endLineWith, substitute } from '../../remedies/punctuation.js';
import { removeMain, removeWindowsCalls } from '../../remedies/surroundings.js';
import { SAYS } from '../common.js';

/** Names that are unknown, declared twice or in the wrong place, or never given a value. */
export const NAMES: Fault[] = [
  {
    pattern: /^The hidden tests cannot call/,
    says: 'The hidden tests cannot call your code. Check the name, parameters and return type of each function against the problem.',
  },
  {
    pattern: /\b(?<name>(?:conio|[Ww]indows|dos|tchar|stdafx|pch)\.h): No such file or directory/,
    says: '"{name}" comes only with compilers for Windows. The tests run elsewhere, so do without it and its functions.',
    remedies: [removeWindowsCalls],
  },
  {
    pattern: /(?<name>[\w./+]+): No such file or directory/,
    says: 'There is no header called "{name}". Check its spelling.',
    remedies: [correctHeader],
  },
  {
    pattern: /implicit declaration of (?:built-in )?function '(?<name>\w+)'/,
    says: 'The function "{name}" is not known here. Check its spelling, that its header is included, or that it is declared above this line.',
    remedies: [addPrototype, importName, respell],
  },
  {
    pattern: /'(?<name>\w+)' undeclared/,
    says: SAYS.unknownName,
    hidesUse: true,
    remedies: [importName, widenScope, respell, declare, useAnotherVariable],
  },
  {
    pattern: /unknown type name '(?<name>\w+)'/,
    says: '"{name}" is used as a type, but no such type is known here. Check its spelling and your headers.',
    remedies: [respell, importName],
  },
  {
    pattern: /undefined reference to '(?:__\w+_)?main'/,
    says: 'The program has no function called "main", so it has nowhere to start. Check the spelling.',
    remedies: [substitute(/\b(?:Main|MAIN|mian|man|maim)(?= *\()/, 'main')],
  },
  {
    pattern: /undefined reference to '(?<name>\w+)/,
    says: 'The function "{name}" is called but never defined. Check that its name is spelt the same everywhere.',
    locate: lineMentioning,
    remedies: [respell],
  },
  {
    pattern:
      /(?:redefinition of|conflicting types for|conflicting declaration of C function|ambiguating new declaration of) '(?:\w+ )?main\b/,
    says: SAYS.secondMain,
    remedies: [removeMain],
  },
  {
    pattern: /(?:redeclaration|redefinition) of '(?:[^']*[ *&])?(?<name>\w+)[^']*'/,
    says: SAYS.redeclared,
    remedies: [dropRedeclaration],
  },
  {
    pattern: /conflicting types for (?:built-in function )?'(?<name>\w+)'/,
    says: '"{name}" is described in two different ways. Its declaration, definition and first use must agree, and it must not be a library name.',
  },
  {
    // The compiler reads on into the next file, and takes the prototype for the start of a definition.
    pattern: /no previous (?:declaration|prototype) for/,
    when: isUnendedPrototype,
    says: SAYS.semicolon,
    syntax: true,
    remedies: [endLineWith(';')],
  },
  {
    pattern: /no previous (?:declaration|prototype) for '(?:[^'(]*[ :])?(?<name>\w+)/,
    says: 'No header declares "{name}". A function that other files use must be declared in one, and any other must be marked as this file\'s own.',
    remedies: [({ line }) => [[insertion(line.start, 'static ')]]],
  },
  {
    pattern: /mixed declarations and code/,
    says: 'In this version of C, a block must declare all its variables before its first statement.',
    remedies: [declareAtTop],
  },
  {
    pattern: /'for' loop initial declarations/,
    says: 'In this version of C, a variable cannot be declared inside the brackets of a for loop.',
    remedies: [declareAtTop],
  },
  {
    pattern: /variable length array/,
    says: 'In this version of the language, the size of an array must be a constant, not a variable.',
  },
  {
    pattern: /'(?<name>\w+)' (?:is|may be) used uninitialized/,
    says: SAYS.uninitialised,
    echo: true,
    remedies: [initialise],
  },
];
