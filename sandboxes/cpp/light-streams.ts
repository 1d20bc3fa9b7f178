/**
 * Even precompiled, <iostream> makes a build three times as slow as one of C, and its constructors cost each screened run
 * a process. A beginner's program needs little of it. So builds that give no verdict read runner/light/iostream in its
 * place, and get the real one whenever that will not do.
 */
import type { Build, Compiler } from '../c/compiler.js';
import { uncommented } from '../c/lexer.js';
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
const INCLUDED = /^[ \t]*#[ \t]*include[ \t]*[<"]([^>"]*)/gm;
/** Unwinding would keep runs from sharing a process. */
const FLAGS = ['-fno-exceptions'];
/** Unlike g++, it does not have the linker read all of the C++ library. */
const DRIVER = '/usr/bin/gcc';
const LINKING = ['/w/liblight.so', '-Wl,-rpath,/w'];
const MISSING =
  /error: .*?(?:no member named '(\w+)'|'(\w+)' (?:was not declared|is not a member|has not been|(?:in .*)?does not name))/g;

function mayFit(text: string): boolean {
  const code = uncommented(text);
  const headers = [...code.matchAll(INCLUDED)].flatMap(([, name = '']) => (name === '/w/steps.h' ? [] : name));
  return headers.includes('iostream') && headers.every((name) => FITTING.test(name)) && !BEYOND.test(code);
}

/** For one sandbox. It learns from the first build whether the student's program fits. */
export function lightStreams(): NonNullable<Compiler['buildLightly']> {
  /** The words of the texts that have compiled. */
  const known = new Set<string>();
  let isUnfit = false;

  /** Otherwise the errors are those of candidates, which the real header would reject too. */
  function mayLackSomething({ messages }: Build): boolean {
    return (
      known.size === 0 ||
      messages.includes('undefined reference') ||
      [...messages.matchAll(MISSING)].some(([, member, name]) => !known.has(member ?? name ?? ''))
    );
  }

  return async (text, options, jobs, compile) => {
    if (isUnfit || !mayFit(text)) return null;
    const headers = await precompiledFlags(text, [...options, ...FLAGS], jobs, 'own', HEADERS);
    if (headers.length === 0) return null;
    const built = await compile(DRIVER, [...headers, ...FLAGS], LINKING);
    if (built.executable) for (const word of text.match(/\w+/g) ?? []) known.add(word);
    isUnfit = known.size === 0;
    return built.executable || !mayLackSomething(built) ? built : null;
  };
}
