import { CHARACTERS, groups, type Idioms, LETTER_VALUES } from './idioms.js';

const WRAPS_BELOW_ZERO: Idioms['rewrites'][number] = ['$a % $b', '($a % $b + $b) % $b'];

export const C: Idioms = {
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

export const CPP: Idioms = {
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
};
