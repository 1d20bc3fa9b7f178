import type { Grammar } from '../grammar.js';
import { c, withoutWidths } from './c.js';

export const cpp: Grammar = {
  ...c,
  wasm: 'tree-sitter-cpp/tree-sitter-cpp.wasm',
  declaresAnywhere: true,
  // Streams and constructors cannot be reset, so each run needs a process of its own.
  pace: 0.5,
  atoms: [...c.atoms, 'raw_string_literal'],
  statements: { ...c.statements, for_range_loop: 'loop', throw_statement: 'jump' },
  expressions: [...c.expressions, 'qualified_identifier', 'new_expression'],
  words: { ...c.words, true: 'true', false: 'false' },
  confusables: [...c.confusables, ['min', 'max'], ['front', 'back'], ['begin', 'end'], ['find', 'rfind']],
  resultTypes: { ...c.resultTypes, size: 'int', length: 'int', empty: 'bool', substr: 'string' },
  itemType: (type) => (type === 'string' ? 'char' : /^vector<(.*)>$/.exec(type)?.[1]),
  withoutHeader: withoutWidths,
  streams: /\b(cout|cin|cerr)\b/,
  printers: [...c.printers, 'cout'],
  print: (literal) => `std::cout << ${literal};`,
  rewrites: [
    ...c.rewrites,
    { from: '$a << endl', to: ['$a', '$a << " "'] },
    { from: 'cout << $a ;', to: ['cout << $a << endl;', 'cout << $a << " ";'], statement: true },
  ],
  conditions: [...c.conditions, '$s:string.empty()', '$s:vector<int>.empty()'],
  insertions: ['std::cout << "\\n";', 'std::cout << $a:int << "\\n";', 'std::cin >> $a:int;', '$a:int++;', '$a:int--;'],
  isReference: ({ parent }) => parent?.type !== 'qualified_identifier',
};
