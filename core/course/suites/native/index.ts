import type { SuiteReader } from '../reader.js';

export const nativeReader = (_language: 'c' | 'cpp'): SuiteReader => ({
  frameworkOf({ text }) {
    if (/^\s*#\s*include.*\bunity\.h/m.test(text) && /\bRUN_TEST\b/.test(text)) return 'unity';
    if (/^\s*#\s*include.*\bgtest\.h/m.test(text) && /^\s*TEST(_[FP])?\s*\(/m.test(text)) return 'googletest';
    if (!/^\s*(TEST_CASE\w*|SCENARIO)\s*\(/m.test(text)) return null;
    return /^\s*#\s*include.*\bdoctest\.h/m.test(text) ? 'doctest-cpp' : 'catch2';
  },
  enable: (suite) => suite,
  read: (_, ids) => ids.map(() => ({ file: '', source: '', hidden: false, lifted: [] })),
  without: (suite) => suite,
});
