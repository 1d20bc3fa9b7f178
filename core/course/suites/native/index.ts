import type { SuiteReader } from '../reader.js';

export const nativeReader = (_language: 'c' | 'cpp'): SuiteReader => ({
  frameworkOf: () => null,
  enable: (suite) => suite,
  read: (_, ids) => ids.map(() => ({ file: '', source: '', hidden: false, lifted: [] })),
  without: (suite) => suite,
});
