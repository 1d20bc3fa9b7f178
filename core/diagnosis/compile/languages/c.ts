import type { Compiler } from '../fault.js';
import { CLARITY } from './c-faults/clarity.js';
import { FORMATS } from './c-faults/formats.js';
import { IN_TESTS } from './c-faults/in-tests.js';
import { NAMES } from './c-faults/names.js';
import { SYNTAX } from './c-faults/syntax.js';
import { TYPES } from './c-faults/types.js';
import { UNUSED } from './c-faults/unused.js';
import { BRACE_KEYWORDS, BRACE_SLIPS, words } from './common.js';

export const c: Compiler = {
  // The first that matches is taken, so the order counts.
  faults: [...IN_TESTS, ...SYNTAX, ...NAMES, ...UNUSED, ...CLARITY, ...FORMATS, ...TYPES],
  keywords: [...BRACE_KEYWORDS, ...words('include define const unsigned struct sizeof')],
  library: {
    '#include <stdio.h>': words('printf scanf getchar putchar puts fgets sprintf sscanf fprintf EOF NULL stdin stdout'),
    '#include <stdlib.h>': words('abs labs llabs atoi atof malloc calloc realloc free exit qsort'),
    '#include <string.h>': words('strlen strcmp strncmp strcpy strncpy strcat strchr strstr strcspn memset memcpy'),
    '#include <ctype.h>': words('isdigit isalpha isalnum isspace isupper islower toupper tolower'),
    '#include <math.h>': words('sqrt pow fabs floor ceil round log exp'),
    '#include <limits.h>': words('INT_MAX INT_MIN LONG_MAX LONG_MIN'),
    '#include <float.h>': words('FLT_MAX FLT_MIN DBL_MAX DBL_MIN'),
    '#include <stdbool.h>': words('bool true false'),
  },
  slips: [...BRACE_SLIPS, [/\binclude(?= *<)/, '#include'], [/(# *(?:define|include)[^;]*);/, '$1']],
  signs: [
    /#\s*include\b/,
    /<std(?:io|lib)\.h>/,
    /\bint\s+main\s*\(/,
    /(?<![.\w])printf\s*\(/,
    /\b(?:scanf|getchar|putchar|strlen)\s*\(/,
  ],
};
