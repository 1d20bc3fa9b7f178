import type { Toolchain } from '../toolchain.js';
import type { Compiler } from './compiler.js';
import { openNative } from './sandbox.js';

const gcc: Compiler = {
  program: '/usr/bin/gcc',
  file: 'main.c',
  sourceName: /\.c$/,
  includesFor: () => '#include "/w/show.h"\n',
  isSlow: false,
  prices: { build: 32, character: 0.0022, test: 2.5, suite: 200, batch: 4, run: 0.006, step: 0.00002 },
  opening: '',
  valueWriters: ['/w/values.o'],
  dialect: {
    selector: (site) => `RUNG->rung_selectors[${site}]`,
    // gcc places some errors at the token that follows, which the outer brackets keep on the variant's own line.
    condition: ['(!!(', '))'],
    value: (name) => [`((__typeof__(${name}))(`, '))'],
    repeatsLabels: false,
  },
};

export const cToolchain: Toolchain = {
  language: 'c',
  name: 'C',
  extension: 'c',
  programs: [gcc.program, '/usr/include/stdio.h'],
  packages: ['gcc', 'libc6-dev'],
  probe: { source: '#include <stdio.h>\nint main(void) { printf("%d\\n", 6 * 7); return 0; }\n', output: '42\n' },
  open: () => openNative('c', gcc),
};
