import type { SuiteReader } from '../reader.js';

export const javaReader: SuiteReader = {
  frameworkOf({ text }) {
    if (!/@(\w+\.)*\w*Test\b/.test(text)) return null;
    return text.includes('org.junit.jupiter') ? 'junit5' : text.includes('org.junit') ? 'junit4' : null;
  },
  enable: (suite) => suite,
  read: (_, ids) => ids.map(() => ({ file: '', source: '', hidden: false, lifted: [] })),
  without: (suite) => suite,
};
