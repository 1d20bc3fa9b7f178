import type { Grammar } from '../grammar.js';

/** What the languages with C's statements and operators have in common. */
export const C_FAMILY = {
  braces: true,
  typed: true,
  pace: 2,
  comment: /\/\*[\s\S]*?\*\/|\/\/[^\n]*/,
  binaries: ['binary_expression'],
  assignments: ['assignment_expression'],
  builtins: [],
  confusables: [
    ['<', '<=', '>', '>=', '==', '!='],
    ['&&', '||'],
    ['+', '-', '*', '/', '%'],
    ['=', '+=', '-=', '*=', '/=', '%='],
    ['++', '--'],
    ['true', 'false'],
    ['break', 'continue'],
  ],
  statements: {
    expression_statement: 'simple',
    return_statement: 'return',
    break_statement: 'jump',
    continue_statement: 'jump',
    if_statement: 'if',
    while_statement: 'loop',
    do_statement: 'loop',
    for_statement: 'loop',
  },
} satisfies Partial<Grammar>;

export const PRINTF_HOLE = /%[-+ #0,]*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh|ll|[hlLz])?[diouxXeEfgGcspb]/g;
