import type { Binding, Grammar } from '../grammar.js';
import { child, type Node, spelling } from '../tree.js';
import { C_FAMILY, PRINTF_HOLE } from './c-family.js';

const DECLARING = ['variable_declarator', 'formal_parameter', 'enhanced_for_statement', 'catch_formal_parameter'];

function bindings(node: Node): Binding[] {
  const isLambdas =
    node.type === 'identifier' && (node.field === 'parameters' || node.parent?.type === 'inferred_parameters');
  if (isLambdas) return [{ name: node, type: '$', value: null, parameter: false }];
  const name = DECLARING.includes(node.type) ? child(node, 'name') : null;
  if (!name) return [];
  const declarator = node.type === 'variable_declarator';
  const parts = [child(declarator ? node.parent : node, 'type'), child(node, 'dimensions')];
  const type = parts.map((part) => (part ? spelling(part).replaceAll(' ', '') : '')).join('');
  const value = declarator ? child(node, 'value') : null;
  return [{ name, type: `${type} $`, value, parameter: node.type === 'formal_parameter' }];
}

function named(type: string, names: string): Record<string, string> {
  return Object.fromEntries(names.split(' ').map((name) => [name, type]));
}

export const java: Grammar = {
  ...C_FAMILY,
  wasm: 'tree-sitter-java/tree-sitter-java.wasm',
  declaresAnywhere: true,
  looseNumbers: false,
  atoms: ['string_literal', 'character_literal'],
  block: 'block',
  functions: ['method_declaration', 'constructor_declaration'],
  statementLists: ['switch_block_statement_group'],
  statements: {
    ...C_FAMILY.statements,
    ';': 'simple',
    local_variable_declaration: 'declaration',
    enhanced_for_statement: 'loop',
    throw_statement: 'jump',
  },
  calls: ['method_invocation'],
  subscripts: ['array_access'],
  expressions: [
    'parenthesized_expression',
    'unary_expression',
    'update_expression',
    'ternary_expression',
    'cast_expression',
    'field_access',
    'object_creation_expression',
    'array_creation_expression',
    'true',
    'false',
    'null_literal',
  ],
  numbers: ['decimal_integer_literal', 'decimal_floating_point_literal'],
  strings: ['string_literal'],
  characters: ['character_literal'],
  words: { and: '&&', or: '||', not: '!', true: 'true', false: 'false' },
  confusables: [
    ...C_FAMILY.confusables,
    ['min', 'max'],
    ['indexOf', 'lastIndexOf'],
    ['startsWith', 'endsWith', 'contains', 'equals', 'equalsIgnoreCase'],
    ['toLowerCase', 'toUpperCase'],
    ['replace', 'replaceAll', 'replaceFirst'],
    ['print', 'println'],
    ['next', 'nextLine'],
  ],
  resultTypes: {
    ...named('int', 'length size indexOf lastIndexOf compareTo parseInt nextInt abs min max'),
    ...named('boolean', 'equals equalsIgnoreCase contains startsWith endsWith isEmpty matches isDigit isLetter'),
    ...named('String', 'substring toLowerCase toUpperCase replace replaceAll replaceFirst trim toString concat'),
    ...named('char', 'charAt'),
  },
  printers: ['print', 'println', 'printf'],
  readers: [],
  formatHoles: () => PRINTF_HOLE,
  print: (literal) => `System.out.print(${literal});`,
  rewrites: [
    { from: '$a:String == $b', to: ['$a.equals($b)'] },
    { from: '$a:String != $b', to: ['!$a.equals($b)'] },
    { from: '$v:boolean = $b', to: ['$v == $b'] },
    { from: '$a / $b', to: ['(double) $a / $b'] },
    { from: '$a:String', to: ['$a.toLowerCase()', '$a.trim()'] },
    { from: '$s . substring ( $a )', to: ['$s.substring(0, $a)', '$s.substring($a, $a + 1)'] },
    { from: '$s . substring ( $a , $b )', to: ['$s.substring($a)', '$s.substring($b)', '$s.substring($a, $a + $b)'] },
    { from: '$s . indexOf ( $a , $b )', to: ['$s.lastIndexOf($a)'] },
    { from: '$s:String . $m $args ;', to: ['$s = $s.$m$args;'], statement: true },
  ],
  conditions: [
    '$s:String.length() == 0',
    '$s:String.length() < 2',
    '$s:String.length() < 3',
    '$i:int < $s:String.length()',
    '$i:int < $s:String.length() - 1',
    '$i:int < $s:String.length() - 2',
    '$a:int[].length == 0',
    '$a:int[].length < 2',
    '$i:int < $a:int[].length - 1',
    '$i:int == -1',
    '$i:int != -1',
  ],
  insertions: ['$a:int++;', '$a:int--;', '$a:int += 2;', '$s:String = $s.toLowerCase();'],
  bindings,
  isReference: ({ field, parent }) =>
    field !== 'field' && !(field === 'name' && /^(method|class|constructor)_/.test(parent?.type ?? '')),
  functionName: (definition) => child(definition, 'name'),
};
