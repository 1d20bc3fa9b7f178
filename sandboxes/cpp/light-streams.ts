/**
 * Even precompiled, <iostream> makes a build three times as slow as one of C, and its constructors cost each screened run
 * a process. A beginner's program needs little of it. So the builds for screening, tracing and looking for faults read
 * runner/light/iostream in its place, and get the real one whenever that will not do.
 */
import { SCHEMA_HEADER } from '../c/bundle.js';
import type { Build, Compiler } from '../c/compiler.js';
import { INCLUDE, uncommented } from '../c/lexer.js';
import { precompiledFlags } from './precompiled.js';

const FOLDER = 'sandboxes/cpp/runner/light';
const HEADERS = ['iostream', 'iomanip'].map((name) => `${FOLDER}/${name}`);
export const LIGHT_ASSETS = {
  files: [`${FOLDER}/streams.cpp`],
  build: [['g++', '-std=gnu++17', '-O1', '-fPIC', '-shared', 'streams.cpp', '-o', 'liblight.so']],
};

/** Those that do not bring the library's streams or strings with them. */
const FITTING = /^(iostream|iomanip|algorithm|c(ctype|float|limits|math|std(int|io|lib)|string)|\w+\.h)$/;
const BEYOND = /\b(string\b(?!\.h)|(new|delete|virtual|try|throw)\b)/;
/** Unwinding would keep runs from sharing a process. */
const FLAGS = ['-fno-exceptions'];
/** Unlike g++, it does not have the linker read all of the C++ library. */
const DRIVER = '/usr/bin/gcc';
const LINKING = ['/w/liblight.so', '-Wl,-rpath,/w'];
const MISSING_MEMBER =
  /error: .*(std::.* has no member|is not a member of 'std|no matching function for call to 'std::)/;
const MISSING_NAME = /error: '(\w+)' (?:was not declared|has not been|(?:in .*)?does not name)/g;

function mayFit(text: string): boolean {
  const code = uncommented(text);
  const headers = [...code.matchAll(INCLUDE)].flatMap(([, name = '']) => (name === SCHEMA_HEADER ? [] : name));
  return headers.includes('iostream') && headers.every((name) => FITTING.test(name)) && !BEYOND.test(code);
}

/** For one sandbox. It learns from the first build whether the student's program fits. */
export function lightStreams(): NonNullable<Compiler['buildLightly']> {
  /** The words of the texts that have compiled. */
  const known = new Set<string>();
  let isUnfit = false;

  /** Only a schema is expected to have errors: those of candidates, which the real header would reject too. */
  function mayLackSomething(text: string, { messages }: Build): boolean {
    if (known.size === 0 || !text.includes(SCHEMA_HEADER) || MISSING_MEMBER.test(messages)) return true;
    return [...messages.matchAll(MISSING_NAME)].some(([, name = '']) => !known.has(name));
  }

  return async (text, options, jobs, compile) => {
    if (isUnfit || !mayFit(text)) return null;
    const headers = await precompiledFlags(text, [...options, ...FLAGS], jobs, 'own', HEADERS);
    isUnfit = headers.length === 0;
    if (isUnfit) return null;
    const built = await compile(DRIVER, [...headers, ...FLAGS], LINKING);
    if (built.executable) for (const word of uncommented(text).match(/\w+/g) ?? []) known.add(word);
    isUnfit = known.size === 0;
    return built.executable || !mayLackSomething(text, built) ? built : null;
  };
}
