/** Each language's library, as beginners misuse it. Templates are in the notation of `template.ts`. */
import type { Language } from '../../../../../sandboxes/sandbox.js';

export interface Idioms {
  /** Names and operators that are taken for one another. */
  confusables: string[][];
  rewrites: [from: string, ...to: string[]][];
  /** What a text should have gone through, and the same for a character and for a collection. */
  text: string[];
  character: string[];
  collection: string[];
  /** Statements that put a collection in order. */
  sorts: string[];
  /** A statement, and the tests that it often needs around it. */
  skips: [statement: string, ...tests: string[]][];
  /** Tests of whether a character counts. */
  filters: string[];
}

const groups = (...lists: string[]): string[][] => lists.map((list) => list.split(' '));

const WRAPS_BELOW_ZERO: Idioms['rewrites'][number] = ['$a % $b', '($a % $b + $b) % $b'];

const CHARACTERS = ["'a' 'A'", "'z' 'Z'", "'0' '1'"];

/** A letter's place in the alphabet, or its value as a digit. */
const LETTER_VALUES: Idioms['rewrites'] = ["'a'", "'A'"].map((first) => [
  `$c - ${first}`,
  `$c - ${first} + 10`,
  `$c - ${first} + 1`,
]);

const C: Idioms = {
  confusables: groups(
    ...CHARACTERS,
    'sin cos',
    '| ^',
    '|= &= ^=',
    'isalpha isalnum isdigit islower isupper isspace ispunct',
    '& && |',
    '<< >>',
    'round floor ceil',
    'strcpy strcat',
    'strchr strrchr',
  ),
  rewrites: [
    WRAPS_BELOW_ZERO,
    ...LETTER_VALUES,
    ['$a / $b', '($a + $b - 1) / $b'],
    ['abs ( $a )', 'fabs($a)'],
    ['strlen ( $a )', 'strlen($a) + 1'],
    ['sizeof ( $a:char[] )', 'strlen($a)'],
    ['strncmp ( $a , $b , $n )', 'strcmp($a, $b)'],
    ['$a:char[] = $b:char[]', 'strcpy($a, $b)'],
    ['1 << $n', '1ULL << $n'],
    ['malloc ( $n )', 'calloc($n, 1)'],
    ['malloc ( $a * $b )', 'calloc($a, $b)'],
    ['$a ^ 2', '$a * $a'],
    ['$a & $b == $c', '($a & $b) == $c'],
    ['$a & $b != $c', '($a & $b) != $c'],
  ],
  text: [],
  character: ['tolower($a)', 'toupper($a)'],
  collection: [],
  sorts: [],
  skips: [],
  filters: [],
};

export const IDIOMS: Record<Language, Idioms> = {
  c: C,
  cpp: {
    ...C,
    confusables: [
      ...C.confusables,
      ...groups(
        'any_of all_of none_of',
        'lower_bound upper_bound',
        'min_element max_element',
        'push_back push_front',
        'pop_back pop_front',
      ),
    ],
    rewrites: [
      ...C.rewrites.filter(([from]) => !from.includes('char[] =')),
      ['$m . at ( $k )', '$m[$k]'],
      ['$s:string += $c', '$s = $c + $s'],
      ['$s . substr ( $a , $b )', '$s.substr($a, $b - $a)', '$s.substr($a)'],
      ['$a . push_back ( $b )', '$a.insert($a.begin(), $b)'],
      ['$a . pop_back ( )', '$a.erase($a.begin())'],
      ['$f ( $a . begin ( ) , $a . end ( ) )', '$f($a.rbegin(), $a.rend())'],
      ['$f ( $a . begin ( ) , $a . end ( ) , 0 )', '$f($a.begin(), $a.end(), 0.0)', '$f($a.begin(), $a.end(), 0LL)'],
      ['$a:string . find ( $b )', '$a.find($b) != std::string::npos'],
    ],
    skips: [
      ['$a:string += $b ;', '!$a.empty()'],
      ['$a . push_back ( $b:string ) ;', '!$b.empty()'],
      ['$a . push_back ( $b ) ;', 'std::find($a.begin(), $a.end(), $b) == $a.end()'],
      ['$m [ $k:string ] ++ ;', '!$k.empty()'],
    ],
    filters: ['std::isalpha($a)', 'std::isalnum($a)', 'std::isdigit($a)', "$a != ' '"],
    character: ['std::tolower($a)', 'std::toupper($a)'],
    sorts: ['std::sort($a.begin(), $a.end());', 'std::reverse($a.begin(), $a.end());'],
  },
  java: {
    confusables: groups(
      'isLetter isLetterOrDigit isDigit isUpperCase isLowerCase isWhitespace',
      'anyMatch allMatch noneMatch',
      'range rangeClosed',
      '& && |',
      '<< >>',
      'round floor ceil',
      'isEmpty isBlank',
      'put putIfAbsent',
      'addFirst addLast',
      'removeFirst removeLast',
      'peek pop',
      'naturalOrder reverseOrder',
      'sum count',
      'HashMap TreeMap LinkedHashMap',
      'HashSet TreeSet LinkedHashSet',
      'containsKey containsValue',
      'addAll retainAll removeAll',
      'getFirst getLast',
      'push add',
      'poll peek',
      'sin cos',
      ...CHARACTERS,
    ),
    rewrites: [
      ['( $a ) % $b', 'Math.floorMod($a, $b)'],
      ['$a % $b', 'Math.floorMod($a, $b)'],
      ['1 << $n', '1L << $n'],
      ['$a ^ 2', '$a * $a'],
      ['( int ) $a', '(long) $a', '(int) Math.round($a)', '(int) Math.ceil($a)'],
      ['$a . stream ( )', '$a.stream().sorted()', '$a.stream().distinct()'],
      ['$a . chars ( )', '$a.chars().filter(Character::isLetter)'],
      ['$a . split ( $b )', '$a.split("\\\\s+")'],
      ['$m . get ( $k )', '$m.getOrDefault($k, 0)'],
      ['$a . remove ( $i:int )', '$a.remove(Integer.valueOf($i))'],
      ['$a:char', "$a - '0'"],
      ...LETTER_VALUES,
      ['$a / $b', '($a + $b - 1) / $b'],
      ['$a . add ( $b )', '$a.add(0, $b)'],
      ['$a . add ( 0 , $b )', '$a.add($b)'],
      ['$a . get ( $i:int )', '$a.remove($i)'],
      ['$a . append ( $b )', '$a.insert(0, $b)'],
      ['$a . append ( $n:int )', '$a.append((char) ($n))'],
      ['$s:String += $n:int', '$s += (char) ($n)'],
      ['$s:String += $c', '$s = $c + $s'],
      ['$a:StringBuilder . toString ( )', '$a.reverse().toString()'],
      ['$m . put ( $k , 1 )', '$m.put($k, $m.getOrDefault($k, 0) + 1)'],
      ['$m . put ( $k , $v:int )', '$m.put($k, $m.getOrDefault($k, 0) + $v)'],
      ['$a:char[] . equals ( $b )', 'Arrays.equals($a, $b)'],
      ['$a:int[] . equals ( $b )', 'Arrays.equals($a, $b)'],
      ['$a:char[] . toString ( )', 'new String($a)'],
      ['Collections . sort ( $a )', 'Collections.sort($a, Collections.reverseOrder())'],
    ],
    text: ['$a.toLowerCase()', '$a.toUpperCase()', '$a.trim()', '$a.replace(" ", "")'],
    character: ['Character.toLowerCase($a)', 'Character.toUpperCase($a)'],
    collection: ['new ArrayList<>($a)'],
    sorts: ['Collections.sort($a);', 'Collections.reverse($a);'],
    skips: [
      ['$a . add ( $b ) ;', '!$a.contains($b)'],
      ['$a . add ( $b:String ) ;', '!$b.isEmpty()'],
      ['$m . put ( $k , $v ) ;', '!$m.containsKey($k)'],
      ['$m . put ( $k:String , $v ) ;', '!$k.isEmpty()'],
      ['$a:String += $b ;', '!$a.isEmpty()'],
      ['$a . append ( $b ) ;', '$a.length() > 0'],
    ],
    filters: ['Character.isLetter($a)', 'Character.isLetterOrDigit($a)', 'Character.isDigit($a)', "$a != ' '"],
  },
  python: {
    confusables: groups(
      'isalpha isalnum isdigit islower isupper isspace',
      'any all',
      'strip lstrip rstrip',
      'sorted list set reversed',
      'startswith endswith',
      'keys values items',
      'match fullmatch search',
      'title capitalize upper',
      'round int',
      'floor ceil',
      '& |',
      '<< >>',
      '^ ** *',
      'sum len max',
      'pop popleft',
      'append appendleft',
      'add update',
      'remove discard',
      'ljust rjust',
      'sin cos',
      'ValueError TypeError IndexError KeyError',
      '"a" "A"',
      "'a' 'A'",
    ),
    rewrites: [
      ['$a . split ( $b )', '$a.split()'],
      ['range ( $a )', 'range(1, $a + 1)', 'range(1, $a)'],
      ['enumerate ( $a )', 'enumerate($a, 1)'],
      ['int ( $a )', 'math.ceil($a)'],
      ['$a // $b', 'math.ceil($a / $b)'],
      ['$a is not $b', '$a != $b'],
      ['not $a', '$a is None'],
      ['$d [ $k ]', '$d.get($k, 0)', '$d.get($k, [])'],
      ['$a [ : $n ]', '$a[-$n:]', '$a[$n:]'],
      ['$a [ $n : ]', '$a[:$n]'],
      ['$a [ $i ]', '$a[$i:]'],
      ['$a . split ( )', '$a.split(" ")', '$a.splitlines()'],
      ['$a . strip ( $b )', '$a.replace($b, "")'],
      ['$a . replace ( $b , "" )', '$a.strip($b)'],
      ['$a . replace ( $b , $c )', '$a.replace($b, $c, 1)'],
      ['$a . find ( $b )', '$a.rfind($b)'],
      ['int ( $a / $b )', '$a // $b'],
      ['str ( $a )', 'str($a).zfill(2)'],
      ['max ( $a )', 'max($a, default=0)', 'max($a, key=len)'],
      ['min ( $a )', 'min($a, key=len)'],
      ['sorted ( $a )', 'sorted(set($a))'],
      ['$a += $b', '$a = $b + $a'],
      ['$d [ $k ] = $v', '$d[$k] = $d.get($k, 0) + $v'],
      ['$d [ $k ] += $v', '$d[$k] = $d.get($k, 0) + $v'],
      ['$d [ $k ] = [ $v ]', '$d.setdefault($k, []).append($v)'],
      ['$a in $b', '$a == $b', '$b.startswith($a)'],
      ['$a or $b', '$b if $a is None else $a'],
    ],
    text: ['$a.lower()', '$a.upper()', '$a.strip()', '$a.replace(" ", "")'],
    character: [],
    collection: ['sorted($a)', 'list($a)', 'set($a)', '$a[::-1]'],
    sorts: ['$a.sort()', '$a.reverse()'],
    skips: [
      ['$a . append ( $b )', '$b not in $a', '$b', '$b is not None'],
      ['$a . remove ( $b )', '$b in $a'],
      ['$d [ $k ] = $v', '$k not in $d', '$k'],
      ['$a += $b:String', '$a'],
      ['return $a:name', '$a is not None', '$a'],
    ],
    filters: ['$a.isalpha()', '$a.isalnum()', '$a.isdigit()', '$a != " "', '$a != ""'],
  },
};
