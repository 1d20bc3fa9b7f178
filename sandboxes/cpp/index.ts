import type { Script } from '../c/calls.js';
import type { Compiler } from '../c/compiler.js';
import { openNative } from '../c/sandbox.js';
import { LITERAL } from '../schema/shape.js';
import type { Toolchain } from '../toolchain.js';
import { LIGHT_ASSETS, lightStreams } from './light-streams.js';
import { precompiledFlags } from './precompiled.js';

/** A call may name these even if the program does not include them. */
const HEADERS_BY_NAME = {
  RUNG_PRINTS: 'iostream',
  map: 'map',
  make_tuple: 'tuple',
  tuple: 'tuple',
  nullopt: 'optional',
  optional: 'optional',
  make_pair: 'utility',
  pair: 'utility',
  set: 'set',
  string: 'string',
  unordered_map: 'unordered_map',
  unordered_set: 'unordered_set',
  vector: 'vector',
  RUNG_CATCH: 'stdexcept',
};
const LITERALS = new RegExp(LITERAL, 'g');

function includesFor(scripts: readonly Script[]): string {
  const words = new Set(scripts.flatMap(({ statements }) => statements.replace(LITERALS, '').match(/\w+/g) ?? []));
  const needed = Object.entries(HEADERS_BY_NAME).filter(([name]) => words.has(name));
  return `${needed.map(([, header]) => `#include <${header}>\n`).join('')}#include "/w/show.hpp"\n`;
}

const ASSETS = {
  files: [
    ...['show.hpp', 'stream.cpp', 'probes.hpp', 'precompiled.h'].map((name) => `sandboxes/cpp/runner/${name}`),
    ...LIGHT_ASSETS.files,
  ],
  // From an archive, the linker takes it only for the calls that need it.
  build: [['g++', '-fPIC', '-c', 'stream.cpp'], ['ar', 'rc', 'libstream.a', 'stream.o'], ...LIGHT_ASSETS.build],
};

const gxx: Compiler = {
  program: '/usr/bin/g++',
  file: 'main.cpp',
  sourceName: /\.(c|cc|cpp|cxx)$/,
  includesFor,
  isSlow: true,
  prices: { build: 100, character: 0.0035, test: 4, suite: 1500, batch: 6, run: 0.3, step: 0.00002 },
  opening: 'using namespace std;',
  valueWriters: ['/w/values.o', '/w/libstream.a'],
  accelerate: precompiledFlags,
  dialect: {
    selector: (site) => `(RUNG_IS_RUNNING ? RUNG->rung_selectors[${site}] : 0)`,
    condition: ['(!!(', '))'],
    value: (name) => [`static_cast<decltype(${name})>((`, '))'],
    repeatsLabels: false,
  },
};

export const cppToolchain: Toolchain = {
  language: 'cpp',
  name: 'C++',
  extension: 'cpp',
  programs: [gxx.program, '/usr/bin/gcc'],
  packages: ['g++'],
  probe: { source: '#include <iostream>\nint main() { std::cout << 6 * 7 << "\\n"; }\n', output: '42\n' },
  open: () => openNative('cpp', { ...gxx, buildLightly: lightStreams() }, ASSETS),
};
