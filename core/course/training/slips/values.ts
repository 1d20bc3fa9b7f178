/** Slips in calculations, positions, names and types. */
import {
  editOf,
  isNumeric,
  type Node,
  type Program,
  piece,
  statementAt,
  textOf,
  typeOf,
} from '../../../program/index.js';
import {
  anywhere,
  both,
  nearby,
  only,
  outside,
  type Places,
  replaced,
  retyped,
  rewritten,
  type Slip,
  type Where,
  within,
} from './slip.js';
import { otherFields, otherVariables } from './variables.js';

const inHeader = within('loop-start', 'loop-test', 'loop-update');
const inValue = outside('loop-start', 'loop-test', 'loop-update', 'index');
const [python, native] = [only('python'), only('c', 'cpp')];
const isCalled: Where = ({ tokens }, { last }) => tokens[last]?.text === '(' && tokens[last - 2]?.text !== 'def';
const isNumber: Where = (program, node) =>
  program.grammar.typed
    ? isNumeric(typeOf(program, node))
    : !/["'[(]/.test(textOf(program, node).replace(/\w[[(]/g, ''));
const inSum = both(inValue, isNumber);
const isStatement: Where = (_, { parent }) => parent?.type === 'expression_statement';
const isLocalType: Where = (program, node) =>
  statementAt(program, node)?.kind === 'declaration' && node.field === 'type';
const isReturned: Where = (_, { parent }) => parent?.type === 'return_statement';
const isPosition: Where = (program, node) => !inHeader(program, node) && within('index')(program, node);

const OPPOSITES: Record<string, string> = { true: 'false', false: 'true', True: 'False', False: 'True' };
const opposite = (_: Program, { text }: Node): string[] =>
  /^(true|false)$/i.test(text) ? [OPPOSITES[text] ?? text] : [];

/** A first item, or the like, for which beginners put a zero. */
const zero = (program: Program, node: Node): string[] =>
  /^(-1|\w+\[0\]|INT_M..|Integer\.M.._VALUE)$/.test(textOf(program, node)) && isNumber(program, node) ? ['0'] : [];

/** Only C and C++ let a local that has no value be read. */
const lostStartValue: Places = (program) =>
  program.variables.flatMap(({ binding, routine, type }) => {
    const { name, value } = binding ?? {};
    if (!routine || !name || !value || !native(program, name) || /const|auto|static|\[ ?\]/.test(type)) return [];
    const declared = program.tokens[value.first - 2] as Node;
    return /^= ?(0|\{ ?0 ?\})$/.test(program.source.slice(declared.end, value.end).trim())
      ? [() => editOf(program, [piece(declared.end, value.end, '')])]
      : [];
  });

// biome-ignore format: a table
const CONFUSED: Record<string, string> = {
  min: 'max', max: 'min', floor: 'ceil', ceil: 'floor', indexOf: 'lastIndexOf', lastIndexOf: 'indexOf', endsWith: 'contains',
  startsWith: 'contains', equalsIgnoreCase: 'equals', toupper: 'tolower', tolower: 'toupper', upper: 'lower', lower: 'upper', remove: 'pop',
};
const isLibraryCall: Where = (program, node) =>
  isCalled(program, node) &&
  !program.routines.some(({ name }) => name === node.text) &&
  (node.text !== 'remove' || python(program, node));

// biome-ignore format: a table
export const VALUE_SLIPS: Slip[] = [
  ['wrong-variable', 26, replaced(both(within('source'), inValue), otherVariables)],
  ['wrong-target', 7, replaced(both(within('target'), inValue), otherVariables)],
  ['wrong-index', 12, replaced(isPosition, otherVariables), replaced(isPosition, nearby)],
  ['wrong-field', 12, replaced(anywhere, otherFields)],
  ['wrong-function-called', 10, retyped(isLibraryCall, new RegExp(`^(${Object.keys(CONFUSED).join('|')})$`), (name) => CONFUSED[name] ?? name)],
  ['index-off-by-one', 20, rewritten(isPosition, '$i +|- 1 => $i', '$i:variable => $i + 1', '$i:variable => $i - 1')],
  ['slice-end', 20, rewritten(anywhere, '$s . substring ( $a , $b +|- $n:number ) => $s.substring($a, $b)', '$s . substring ( $a , $b:variable ) => $s.substring($a, $b - 1)',
    '$s . substring ( $a , $b:variable ) => $s.substring($a, $b + 1)', '$s [ : $b + 1 ] => $s[:$b]', '$s [ : $b:variable ] => $s[:$b - 1]', '$s [ $a : $b:variable ] => $s[$a:$b + 1]')],
  ['off-by-one-value', 22, rewritten(inValue, '$a +|- 1 => $a')],
  ['off-by-one-value', 4, rewritten(both(within('return', 'output'), (program, node) => typeOf(program, node) === 'int' && /^(return_statement|argument_list)$/.test(node.parent?.type ?? '')),
      '$a:variable => $a + 1', '$a:variable => $a - 1', 'len ( $s ) => len($s) - 1')],
  ['missing-term', 18, rewritten(both(inSum, (_, { children }) => !/^(1|1\.0|'0')$/.test(children[2]?.text ?? '')), '$a +|-|*|/ $b => $a')],
  ['no-wrap-around', 5, rewritten(both(inSum, within('stored')), '$a % $m => $a')],
  ['digit-code', 12, rewritten(anywhere, "$c - '0' => $c")],
  ['wrong-operator', 12, rewritten(inSum, '$a + $b => $a - $b', '$a - $b => $a + $b', '$a * $b => $a + $b', '$a % $b => $a / $b', '$a /|// $b => $a % $b', '$a -= $b => $a += $b')],
  ['swapped-operands', 4, rewritten(inSum, '$a:variable - $b:variable => $b - $a', '$a:variable % $b:variable => $b % $a', '$a:variable / $b:variable => $b / $a')],
  ['overwrites', 10, rewritten(inValue, '$a += $b => $a = $b', '$a = $a +|* $b => $a = $b')],
  ['wrong-amount', 4, rewritten(both(isStatement, (_, { children }) => children[2]?.text !== '1'), '$a += $n:number => $a += 1')],
  ['wrong-start-value', 20, replaced(within('start-value'), (program, node) => [nearby, opposite, zero].flatMap((texts) => texts(program, node)))],
  ['wrong-constant', 8, replaced(both(within('stored'), outside('start-value', 'loop-start')), (program, node) => [...nearby(program, node), ...opposite(program, node)])],
  ['wrong-verdict', 14, replaced(isReturned, opposite)],
  ['fixed-answer', 4, rewritten(both(isReturned, (program, node) => typeOf(program, node) === 'int'), '$a:variable => 0', 'len ( $s ) => 0')],

  ['fraction-dropped', 20, rewritten(anywhere, '( double|float ) $a / $b => $a / $b', '$a / ( double|float ) $b => $a / $b', '1.0 * $a => $a', '$a * 1.0 => $a'),
    retyped(({ grammar, tokens }, { first }) => grammar.typed && tokens[first - 1]?.text === '/', /(?<=^\d+)\.0f?$/, '')],
  ['real-division', 12, rewritten(python, '$a // $b => $a / $b')],
  ['floor-division', 6, rewritten(python, '$a / $b => $a // $b')],
  ['narrow-type', 8, retyped(both(native, isLocalType), /^(double|float)$/, 'int'), retyped(both(only('cpp'), isLocalType), /^double$/, 'float')],
  ['unset-variable', 16, lostStartValue],
  ['sign-ignored', 10, rewritten(anywhere, 'abs|fabs ( $a ) => $a', 'Math . abs ( $a ) => $a')],
  ['case-matters', 14, rewritten(anywhere, '$s . lower|upper|toLowerCase|toUpperCase ( ) => $s', 'tolower|toupper ( $c ) => $c', 'Character . toLowerCase|toUpperCase ( $c ) => $c')],
  ['result-unused', 14, rewritten(isStatement, '$s = $s . $method:function ( ) => $s.$method()', '$s = $s . $method:function ( $a , $b ) => $s.$method($a, $b)',
    '$s = $s . $method:function ( $a ) => $s.$method($a)', '$s = sorted ( $s ) => sorted($s)', '$c = toupper ( $c ) => toupper($c)', '$c = tolower ( $c ) => tolower($c)')],
  ['no-effect', 2, rewritten(both(only('c', 'cpp', 'python'), both(isStatement, within('loop-body'))), '$a = $b => $a == $b')],
  ['missing-address', 4, rewritten(both(only('c'), within('input')), '& $v:variable => $v')],
  ['reads-one-word', 10, rewritten(both(native, isStatement), 'gets ( $s ) => scanf("%s", $s)', 'fgets ( $s , $n , stdin ) => scanf("%s", $s)', 'getline ( cin , $s ) => cin >> $s')],
  ['input-format', 5, retyped(both(native, within('input')), /%lf/g, '%f'), retyped(both(native, within('input')), / %c/, '%c'), retyped(both(native, within('input')), /(?<=%d) ?(?=%d)/g, ',')],

  ['text-for-number', 10, rewritten(python, 'int|float ( input ( ) ) => input()', 'int|float ( $v:variable ) => $v')],
  ['gives-nothing', 8, rewritten(both(python, isStatement), '$a:variable . append ( $b ) => $a = $a.append($b)', '$a:variable . sort ( ) => $a = $a.sort()'), rewritten(python, 'sorted ( $a:variable ) => $a.sort()')],
  ['item-for-collection', 10, rewritten(python, '$a += [ $b ] => $a += $b', '$a += ( $b , ) => $a += $b', '$a + ( $b , ) => $a + $b', '$a + [ $b ] => $a + $b', '$a . append ( $b ) => $a += $b')],
  ['collection-as-item', 6, rewritten(python, '$a . extend ( $b ) => $a.append($b)')],
  ['sort-direction', 12, rewritten(python, '$f ( $k , reverse = True ) => $f($k)', '$f ( $a , $k , reverse = True ) => $f($a, $k)', '$f ( reverse = True ) => $f()')],
  ['not-sorted', 6, rewritten(python, 'sorted ( $a ) => $a')],
  ['shared-list', 10, rewritten(python, '$a [ : ] => $a', '$a . copy ( ) => $a')],
  ['result-type', 8, rewritten(both(python, isReturned), 'list|tuple|str ( $a ) => $a')],
  ['whole-for-part', 8, rewritten(both(python, outside('target')), '$a [ $i:number ] => $a')],
  ['method-not-run', 3, rewritten(python, '$a . $method:function ( ) => $a.$method')],
  ['local-for-field', 8, rewritten(anywhere, 'self|this .|-> $v = $b => $v = $b')],
  ['key-may-be-absent', 10, rewritten(python, '$d . get|setdefault ( $k , $v ) => $d[$k]')],
];
