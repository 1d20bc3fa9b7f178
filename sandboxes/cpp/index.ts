import type { Compiler } from '../c/compiler.js';
import { openNative } from '../c/sandbox.js';
import type { Toolchain } from '../toolchain.js';
import { precompiledFlags } from './precompiled.js';

/** A call may name these even if the program does not include them. */
const HEADERS_BY_NAME = {
  map: 'map',
  make_pair: 'utility',
  pair: 'utility',
  set: 'set',
  string: 'string',
  unordered_map: 'unordered_map',
  unordered_set: 'unordered_set',
  vector: 'vector',
};

function includesFor(calls: readonly string[]): string {
  const words = new Set(calls.flatMap((call) => call.match(/\w+/g) ?? []));
  const needed = Object.entries(HEADERS_BY_NAME).filter(([name]) => words.has(name));
  return `${needed.map(([, header]) => `#include <${header}>\n`).join('')}#include "/w/show.hpp"\n`;
}

const HEADERS = ['show.hpp', 'probes.hpp', 'precompiled.h'].map((name) => `sandboxes/cpp/runner/${name}`);

const gxx: Compiler = {
  program: '/usr/bin/g++',
  file: 'main.cpp',
  sourceName: /\.(c|cc|cpp|cxx)$/,
  includesFor,
  accelerate: precompiledFlags,
  dialect: {
    selector: (site) => `RUNG->rung_selectors[${site}]`,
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
  open: () => openNative('cpp', gxx, HEADERS),
};
