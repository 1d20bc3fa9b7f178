import type { Binding, Grammar } from '../grammar.js';
import { ancestor, child, type Node } from '../tree.js';

const TARGET_LISTS = ['pattern_list', 'tuple_pattern', 'list_pattern', 'as_pattern_target', 'list_splat_pattern'];

function targets(node: Node | null): Node[] {
  if (node?.type === 'identifier') return [node];
  return node && TARGET_LISTS.includes(node.type) ? node.children.flatMap(targets) : [];
}

function bound(node: Node): Node[] {
  switch (node.type) {
    case 'assignment':
    case 'for_statement':
    case 'for_in_clause':
      return targets(child(node, 'left'));
    case 'named_expression':
      return targets(child(node, 'name'));
    case 'as_pattern_target':
      return targets(node);
    case 'function_definition':
      // A function inside another is one of its local names.
      return node.parent?.parent?.type === 'function_definition' ? targets(child(node, 'name')) : [];
    case 'parameters':
    case 'lambda_parameters':
      return node.children.flatMap((each) =>
        targets(each.type.endsWith('_parameter') ? (each.children[0] as Node) : each),
      );
    default:
      return [];
  }
}

function bindings(node: Node): Binding[] {
  const isNested = node.parent && ancestor(node.parent, ({ type }) => type === 'function_definition');
  const parameter = node.type === 'parameters' && !isNested;
  return bound(node).map((name) => {
    const value = node.type === 'assignment' && name.parent === node ? child(node, 'right') : null;
    return { name, type: '', value, parameter };
  });
}

export const python: Grammar = {
  wasm: 'tree-sitter-python/tree-sitter-python.wasm',
  braces: false,
  typed: false,
  pace: 1,
  declaresAnywhere: true,
  looseNumbers: true,
  comment: /#[^\n]*/,
  atoms: ['string', 'not in', 'is not'],
  block: 'block',
  functions: ['function_definition'],
  statementLists: [],
  statements: {
    expression_statement: 'simple',
    pass_statement: 'simple',
    delete_statement: 'simple',
    return_statement: 'return',
    break_statement: 'jump',
    continue_statement: 'jump',
    raise_statement: 'jump',
    if_statement: 'if',
    while_statement: 'loop',
    for_statement: 'loop',
  },
  calls: ['call'],
  binaries: ['binary_operator', 'comparison_operator', 'boolean_operator'],
  assignments: ['assignment', 'augmented_assignment'],
  subscripts: ['subscript'],
  expressions: [
    'parenthesized_expression',
    'not_operator',
    'unary_operator',
    'conditional_expression',
    'attribute',
    'list',
    'tuple',
    'set',
    'dictionary',
    'list_comprehension',
    'lambda',
    'expression_list',
    'true',
    'false',
    'none',
  ],
  numbers: ['integer', 'float'],
  strings: ['string'],
  characters: [],
  words: { and: 'and', or: 'or', not: 'not ', true: 'True', false: 'False' },
  confusables: [
    ['<', '<=', '>', '>=', '==', '!='],
    ['and', 'or'],
    ['in', 'not in'],
    ['+', '-', '*', '/', '//', '%'],
    ['=', '+=', '-=', '*='],
    ['True', 'False'],
    ['break', 'continue'],
    ['min', 'max'],
    ['append', 'extend'],
    ['pop', 'remove'],
    ['list', 'tuple'],
    ['int', 'float', 'str'],
    ['lower', 'upper'],
    ['index', 'count', 'find'],
  ],
  builtins:
    `abs all any bool chr dict divmod enumerate filter float input int isinstance iter len list map max min next ord
    pow print range repr reversed round set sorted str sum tuple type zip math sys __name__ Exception ValueError IndexError
    KeyError TypeError EOFError ZeroDivisionError`.split(/\s+/),
  resultTypes: { len: 'int', int: 'int', index: 'int', count: 'int', range: 'list', list: 'list', tuple: 'list' },
  printers: ['print', 'input'],
  readers: ['split'],
  formatHoles: ({ text }) => (/^[fF]/.test(text) ? /\{[^{}]*\}/g : /\{[^{}]*\}|%[-0-9.]*[dsf]/g),
  print: (literal) => `print(${literal}, end="")`,
  rewrites: [
    { from: '$a += $b', to: ['$a += [$b]', '$a += ($b,)', '$a.append($b)'] },
    { from: '$a + $b', to: ['$a + [$b]', '$a + ($b,)', '[$a] + $b', '$a + list($b)'] },
    { from: '$v = $a . $m $args', to: ['$a.$m$args'] },
    { from: '$a . $m [ $b ]', to: ['$a.$m($b)'] },
    { from: '$a . $m', to: ['$a.$m()'] },
    { from: '$a . pop ( $b )', to: ['$a.pop()', '$a.remove($a[$b])'] },
    { from: '$a . sort ( )', to: ['$a.sort(reverse=True)'] },
    { from: '$a . sort ( $k )', to: ['$a.sort($k, reverse=True)'] },
    { from: 'sorted ( $a )', to: ['sorted($a, reverse=True)'] },
    { from: 'sorted ( $a , $k )', to: ['sorted($a, $k, reverse=True)'] },
    { from: '$a . pop ( )', to: ['$a.pop(0)'] },
    { from: '$a . append ( $b )', to: ['$a.insert(0, $b)', '$a.append([$b])'] },
    { from: '$a . remove ( $b )', to: ['$a.remove($a[$b])'] },
    { from: '$f ( $a - $b )', to: ['$f($a) - $b'] },
    { from: '$f ( $a )', to: ['$f[$a]'] },
    { from: '$a == $b', to: ['$a = $b', '$a in $b'] },
    { from: '$a is $b', to: ['$a == $b'] },
    { from: '$a == [ ]', to: ['not $a', 'len($a) == 0'] },
    { from: '$a == ( )', to: ['not $a', 'len($a) == 0'] },
    { from: '$a == None', to: ['not $a'] },
    { from: '$a == False', to: ['not $a'] },
    { from: '$a != [ ]', to: ['$a'] },
    { from: '( )', to: ['[]'] },
    { from: '[ ]', to: ['()', '0'] },
    { from: 'None', to: ['0', '[]', 'False', 'True'] },
    { from: '$a [ $i ] < $b [ $j ]', to: ['$a[$i][1] < $b[$j][1]', '$a[$i][0] < $b[$j][0]'] },
    { from: '$a [ $i ] > $b [ $j ]', to: ['$a[$i][1] > $b[$j][1]', '$a[$i][0] > $b[$j][0]'] },
    { from: '$a < $b', to: ['$a[1] < $b[1]', '$a[0] < $b[0]'] },
    { from: '$a > $b', to: ['$a[1] > $b[1]', '$a[0] > $b[0]'] },
    { from: 'input ( )', to: ['int(input())', 'input().split()'] },
    { from: '$v:name', to: ['$v[0]', '$v[1]', 'len($v)', 'range($v)', 'range(len($v))', '$v[:]', 'int($v)'] },
    {
      from: 'return $a',
      to: ['return list($a)', 'return tuple($a)', 'return $a[::-1]', 'return [$a]'],
      statement: true,
    },
    { from: 'return $a . $m $args', to: ['$a.$m$args\nreturn $a'], statement: true },
    { from: 'print ( $a )', to: ['return $a'], statement: true },
    { from: 'return $a', to: ['print($a)'], statement: true },
  ],
  conditions: ['not $a', 'len($a) == 0', '$a not in $b', '$a in $b', '$i < len($a)'],
  insertions: ['$a = []', '$a += 1', '$a -= 1', '$a.append($b)', '$a.remove($b)', '$a.reverse()', 'return len($a)'],
  bindings,
  isReference: ({ field, parent }) =>
    field !== 'attribute' &&
    !(field === 'name' && /^(keyword_argument|class_definition)$/.test(parent?.type ?? '')) &&
    parent?.type !== 'dotted_name',
  functionName: (definition) => child(definition, 'name'),
};
