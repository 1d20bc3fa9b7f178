import type { Binding, Grammar } from '../grammar.js';
import { child, descendants, type Node, spelling } from '../tree.js';
import { C_FAMILY, PRINTF_HOLE } from './c-family.js';

const DECLARING = ['declaration', 'parameter_declaration', 'optional_parameter_declaration', 'for_range_loop'];

function declaredName(declarator: Node): Node | null {
  if (declarator.type === 'identifier') return declarator;
  if (declarator.type === 'function_declarator') return null;
  const inner = child(declarator, 'declarator') ?? declarator.children.at(-1);
  return inner ? declaredName(inner) : null;
}

function bindings(node: Node): Binding[] {
  if (node.type === 'preproc_def' || node.type === 'enumerator') {
    const name = child(node, 'name');
    return name ? [{ name, type: 'const int $', value: child(node, 'value'), parameter: false }] : [];
  }
  const type = DECLARING.includes(node.type) ? child(node, 'type') : null;
  if (!type) return [];
  return node.children.flatMap((declarator) => {
    const name = declarator.field === 'declarator' ? declaredName(declarator) : null;
    if (!name) return [];
    const initialised = declarator.type === 'init_declarator';
    const shape = descendants(initialised ? (declarator.children[0] as Node) : declarator);
    const around = shape.map((part) => (part === name ? '$' : part.text)).join('');
    const value = initialised ? child(declarator, 'value') : null;
    return [{ name, type: `${spelling(type)} ${around}`, value, parameter: node.type.includes('parameter') }];
  });
}

/** The built-in type in the place of one of stdint.h. */
export function withoutWidths(type: string): string {
  return type.replace(
    /\b(?:std :: )?(u?)int(?:_fast|_least)?(\d+)_t\b/,
    (_, sign, bits) => `${sign ? 'unsigned ' : ''}${bits === '64' ? 'long' : 'int'}`,
  );
}

export const c: Grammar = {
  ...C_FAMILY,
  wasm: 'tree-sitter-c/tree-sitter-c.wasm',
  declaresAnywhere: false,
  looseNumbers: true,
  atoms: ['string_literal', 'char_literal'],
  block: 'compound_statement',
  functions: ['function_definition'],
  statementLists: ['case_statement'],
  statements: { ...C_FAMILY.statements, declaration: 'declaration' },
  calls: ['call_expression'],
  subscripts: ['subscript_expression'],
  expressions: [
    'parenthesized_expression',
    'unary_expression',
    'update_expression',
    'conditional_expression',
    'cast_expression',
    'pointer_expression',
    'field_expression',
    'sizeof_expression',
    'true',
    'false',
    'null',
  ],
  numbers: ['number_literal'],
  strings: ['string_literal'],
  characters: ['char_literal'],
  words: { and: '&&', or: '||', not: '!', true: '1', false: '0' },
  confusables: [...C_FAMILY.confusables, ['toupper', 'tolower'], ['isdigit', 'isalpha', 'isspace'], ['floor', 'ceil']],
  resultTypes: { getchar: 'char', strlen: 'int', strcmp: 'int', abs: 'int', scanf: 'int', sqrt: 'double' },
  withoutHeader: (type) => withoutWidths(type).replace(/\bbool\b/, 'int'),
  printers: ['printf', 'puts', 'putchar'],
  readers: ['scanf', 'sscanf', 'fscanf'],
  formatHoles: () => PRINTF_HOLE,
  print: (literal) => `printf(${literal});`,
  rewrites: [
    { from: '$a / $b', to: ['(double) $a / $b'] },
    { from: '$a:char', to: ["$a - '0'", "$a + '0'"] },
    { from: '$a != $b', to: ['$a != $b && $a != EOF', "$a != $b && $a != '\\n'", "$a != $b && $a != '\\0'"] },
    { from: '$a == $b', to: ['$a == $b || $a == EOF', "$a == $b || $a == '\\n'", "$a == $b || $a == ' '"] },
    { from: '( $v = $e ) != $b', to: ['($v = $e) != $b && $v != EOF', "($v = $e) != $b && $v != '\\n'"] },
    { from: '$a:char[] == $b', to: ['strcmp($a, $b) == 0'] },
    { from: '$a < $b < $c', to: ['$a < $b && $b < $c'] },
    { from: '$a <= $b <= $c', to: ['$a <= $b && $b <= $c'] },
    { from: 'scanf ( $f , $v:int )', to: ['scanf($f, &$v)'] },
    { from: 'EOF', to: ["'\\n'", "'\\0'"] },
    { from: "'\\n'", to: ['EOF', "'\\0'", "' '"] },
    { from: "'\\0'", to: ['EOF', "'\\n'"] },
    { from: 'puts ( $s )', to: ['printf("%s", $s)'] },
    { from: 'putchar ( $c )', to: ['printf("%d", $c)', 'printf("%c ", $c)', 'printf("%c\\n", $c)'] },
  ],
  conditions: [
    '$a:char != EOF',
    "$a:char != '\\n'",
    "$a:char == '\\n'",
    "$a:char != ' '",
    "$a:char == ' '",
    "$a:char >= '0' && $a <= '9'",
    "$s:char[][$i:int] != '\\0'",
    "$s:char[][$i:int] != '\\n'",
  ],
  insertions: [
    'printf("\\n");',
    'printf(" ");',
    'printf("%d\\n", $a:int);',
    'printf("%s\\n", $s:char[]);',
    'putchar($a:char);',
    '$a:char = getchar();',
    'getchar();',
    'scanf("%d", &$a:int);',
    "$s:char[][$i:int] = '\\0';",
    '$a:int++;',
    '$a:int--;',
  ],
  bindings,
  isReference: () => true,
  functionName(definition) {
    const declarator = descendants(definition).find(({ type }) => type === 'function_declarator');
    return child(declarator, 'declarator');
  },
};
