/** What differs between the test frameworks of C and C++. */

import type { Framework } from '../../suite.js';

export interface NativeFramework {
  title: string;
  /** In drivers/. */
  driver: string;
  /** Matches the paths of a course's own copy. Its group is the path that the file has beside the driver. */
  ownFile: RegExp;
  /** Matches the paths by which tests include it. */
  include: RegExp;
  /** The main header of a course's copy is the first of these that it has. */
  headers: readonly string[];
  debian?: { header: string; package: string; archive?: string };
  /** Matches the macros that configure it. */
  setting: RegExp;
  /** Matches its symbols, as the linker spells them. */
  symbol: RegExp;
  /** Whether a main of the tests' own is run. */
  keepsMain: boolean;
}

export const NATIVE_FRAMEWORKS = {
  unity: {
    title: 'Unity',
    driver: 'drive-unity.c',
    ownFile: /(?:^|\/)(unity(?:_internals|_config)?\.[ch])$/i,
    include: /(^|\/)unity(_internals)?\.[ch]$/i,
    headers: ['unity.h'],
    setting: /^UNITY_/,
    symbol: /^Unity($|[A-Z])/,
    keepsMain: true,
  },
  catch2: {
    title: 'Catch2',
    driver: 'drive-catch2.cpp',
    ownFile: /(?:^|\/)(catch\.hpp|catch_amalgamated\.[ch]pp)$/i,
    include: /(^|\/)(catch\.hpp|catch_amalgamated\.[ch]pp|catch2\/.*)$/i,
    headers: ['catch_amalgamated.hpp', 'catch.hpp'],
    debian: { header: 'catch2/catch.hpp', package: 'catch2' },
    setting: /^CATCH_CONFIG_/,
    symbol: /^_Z\D*5Catch\d/,
    keepsMain: false,
  },
  'doctest-cpp': {
    title: 'doctest',
    driver: 'drive-doctest.cpp',
    ownFile: /(?:^|\/)(doctest\.h(?:pp)?)$/i,
    include: /(^|\/)doctest\.h(pp)?$/i,
    headers: ['doctest.h', 'doctest.hpp'],
    debian: { header: 'doctest/doctest.h', package: 'doctest-dev' },
    setting: /^DOCTEST_CONFIG_/,
    symbol: /^_Z\D*7doctest\d/,
    keepsMain: false,
  },
  googletest: {
    title: 'GoogleTest',
    driver: 'drive-googletest.cpp',
    ownFile: /(?:^|\/)((?:gtest|gmock)\/(?:internal\/.*|g[^/]*)\.(?:h|cc)|src\/(?:gtest|gmock)[^/]*\.(?:h|cc))$/,
    include: /(^|\/)(gtest\/gtest|gmock\/gmock)\.h$/,
    headers: ['gtest/gtest.h'],
    debian: { header: 'gtest/gtest.h', package: 'libgtest-dev', archive: 'gtest' },
    setting: /^GTEST_/,
    symbol: /^_Z\D*7testing(8internal|4Test|8UnitTest|15AssertionResult|\d+FLAGS_)/,
    keepsMain: true,
  },
} satisfies Partial<Record<Framework, NativeFramework>>;

export function nativeFramework(framework: Framework): NativeFramework {
  const known: Partial<Record<Framework, NativeFramework>> = NATIVE_FRAMEWORKS;
  const found = known[framework];
  if (!found) throw new TypeError(`${framework} is no framework of C or C++.`);
  return found;
}

/** Each test file is a program of its own, so a test's id names its file. */
export const testId = (file: string, name: string): string => `${file}::${name}`;

export function splitId(id: string): { file: string; name: string } {
  const at = id.indexOf('::');
  return { file: id.slice(0, at), name: id.slice(at + 2) };
}
