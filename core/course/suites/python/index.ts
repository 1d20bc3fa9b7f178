import type { SuiteReader } from '../reader.js';

export const pythonReader: SuiteReader = {
  frameworkOf({ text }) {
    if (/^\s*(import|from) pytest\b|^def test|^class Test\w*:/m.test(text) && /^\s*def test/m.test(text))
      return 'pytest';
    if (/^class \w+\(.*TestCase\)/m.test(text)) return 'unittest';
    return /^\s*>>> /m.test(text) ? 'doctest' : null;
  },
  enable: (suite) => suite,
  read: (_, ids) => ids.map(() => ({ file: '', source: '', hidden: false, lifted: [] })),
  without: (suite) => suite,
};
