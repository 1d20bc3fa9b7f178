/** The names that a language and its standard library define, as far as a first course meets them. */
import type { Language } from '../../../sandboxes/sandbox.js';

const words = (...lists: string[]): ReadonlySet<string> => new Set(lists.join(' ').split(/\s+/));

const KEYWORDS = `break case catch char class const continue default do double else enum false float for if int long
  new private protected public return short static switch this throw true try void while`;
const C_KEYWORDS = `auto bool define endif extern goto ifdef ifndef inline signed sizeof struct typedef union unsigned
  volatile`;
const C_LIBRARY = `abs atof atoi atol bsearch calloc ceil exit exp fabs floor fmax fmin free getchar getline hypot isalnum
  isalpha isdigit islower isspace isupper labs log malloc memcmp memcpy memmove memset pow putchar puts qsort rand
  realloc round sqrt strcat strchr strcmp strcpy strdup strlen strncmp strncpy strstr strtok tolower toupper EOF
  INT_MAX INT_MIN M_PI NULL size_t`;

/** What needs no import. */
export const BUILT_IN: Record<Language, ReadonlySet<string>> = {
  python: words(
    `False None True and as assert async await break case class continue def del elif else except finally for from
    global if import in is lambda match nonlocal not or pass raise return try while with yield`,
    `abs all any ascii bin bool bytearray bytes callable chr classmethod complex dict dir divmod enumerate eval exit
    filter float format frozenset getattr hasattr hash hex id input int isinstance issubclass iter len list map max min
    next object oct open ord pow print property quit range repr reversed round set setattr slice sorted staticmethod
    str sum super tuple type vars zip __name__ NotImplemented ArithmeticError AssertionError AttributeError EOFError
    Exception FileNotFoundError IndexError KeyError NotImplementedError OSError RuntimeError StopIteration TypeError
    ValueError ZeroDivisionError`,
  ),
  java: words(
    KEYWORDS,
    `abstract assert boolean byte extends final finally implements instanceof interface java null record super throws var
    ArithmeticException Boolean Character Comparable Double Exception Float IllegalArgumentException
    IllegalStateException IndexOutOfBoundsException Integer Iterable Long Math NumberFormatException Object Override
    RuntimeException String StringBuilder System UnsupportedOperationException equals hashCode toString`,
  ),
  c: words(KEYWORDS, C_KEYWORDS),
  cpp: words(KEYWORDS, C_KEYWORDS, 'constexpr delete namespace nullptr operator static_cast template typename using'),
};

/** What an `#include` or an import of `*` may bring, and what students also write for themselves. */
export const IN_LIBRARY: Record<Language, ReadonlySet<string>> = {
  python: words(`ceil combinations comb cos Counter deque e exp fabs factorial floor gcd hypot isqrt lcm log mean median
    mode permutations pi prod product reduce sin sqrt tan`),
  java: words(`ArrayDeque ArrayList Deque HashMap HashSet LinkedList List Map PriorityQueue Queue Random Scanner Set Stack
    TreeMap TreeSet Vector abs max min pow round sqrt`),
  c: words(C_LIBRARY),
  cpp: words(
    C_LIBRARY,
    `accumulate binary_search copy count fill find gcd lcm list map max max_element min min_element pair queue reverse
    rotate set sort stack stoi string swap to_string unique vector`,
  ),
};
