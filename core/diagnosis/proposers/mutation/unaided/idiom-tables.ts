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
}

const groups = (...lists: string[]): string[][] => lists.map((list) => list.split(' '));

const WRAPS_BELOW_ZERO: Idioms['rewrites'][number] = ['$a % $b', '($a % $b + $b) % $b'];

const C: Idioms = {
  confusables: groups(
    'isalpha isalnum isdigit islower isupper isspace ispunct',
    '& && |',
    '<< >>',
    'round floor ceil',
    'strcpy strcat',
    'strchr strrchr',
  ),
  rewrites: [
    WRAPS_BELOW_ZERO,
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
    rewrites: [...C.rewrites, ['$m . at ( $k )', '$m[$k]']],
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
    ],
    text: ['$a.toLowerCase()', '$a.toUpperCase()', '$a.trim()', '$a.replace(" ", "")'],
    character: ['Character.toLowerCase($a)', 'Character.toUpperCase($a)'],
    collection: ['new ArrayList<>($a)'],
    sorts: ['Collections.sort($a);', 'Collections.reverse($a);'],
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
    ],
    text: ['$a.lower()', '$a.upper()', '$a.strip()', '$a.replace(" ", "")'],
    character: [],
    collection: ['sorted($a)', 'list($a)', 'set($a)', '$a[::-1]'],
    sorts: ['$a.sort()', '$a.reverse()'],
  },
};
