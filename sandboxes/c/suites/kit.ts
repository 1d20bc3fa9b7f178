/**
 * A framework as a shared library and a precompiled header, built once for each copy and set of flags. Nothing of a
 * student's goes into it, and no test.
 */

import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { prepareAssets } from '../../assets.js';
import { CACHE_NAME, SHAPING_FLAG, trimCache } from '../../cpp/precompiled.js';
import { NotInstalled } from '../../libraries.js';
import { SandboxError, type SourceFile } from '../../sandbox.js';
import { FlagsError } from '../diagnostics.js';
import type { NativeFramework } from './frameworks.js';

export interface Kit {
  /** On the host. It holds `precompiled.h`, `libframework.so`, and the files of drivers/. */
  folder: string;
  /** The text of the framework's headers. */
  headers: string;
}

export interface KitOrder {
  framework: NativeFramework;
  /** The course's copy, by the paths that its files have beside the driver. */
  copy: readonly SourceFile[];
  flags: readonly string[];
  usesMocks: boolean;
}

const SYSTEM = '/usr/include';
const SHARED_FILES = ['report.c', 'report.h', 'missing.h', 'exports.map', 'unity-defaults.c', 'catch2-names.hpp'];
const MOCKS = { header: 'gmock/gmock.h', package: 'libgmock-dev', archive: 'gmock' };
/** Debugging information is slow to make, and so is optimising at link time. */
export const NOT_FOR_TESTS = /^-(g|flto)/;

/** Without a standard or a warning that is the other language's. */
export function flagsFor(isC: boolean, flags: readonly string[]): string[] {
  const foreign = isC ? /^-std=.*\+\+/ : /^-(std=[^+]*|W(missing|strict)-prototypes)$/;
  return flags.filter((flag) => !foreign.test(flag));
}

function debianParts({ framework: { debian, title, headers }, usesMocks }: KitOrder) {
  if (!debian) {
    throw new NotInstalled(`These tests need ${title}. Put ${headers[0]} and its other files beside them.`);
  }
  const parts = usesMocks ? [debian, MOCKS] : [debian];
  const missing = parts.find(({ header }) => !existsSync(`${SYSTEM}/${header}`));
  if (missing) throw new NotInstalled(`These tests need ${missing.header}. Run: sudo apt install ${missing.package}`);
  return parts;
}

async function headersBeside(header: string): Promise<string> {
  const folder = `${SYSTEM}/${posix.dirname(header)}`;
  const names = (await readdir(folder, { recursive: true })).filter((name) => /\.h(pp)?$/.test(name)).sort();
  return (await Promise.all(names.map((name) => readFile(`${folder}/${name}`, 'utf8')))).join('\n');
}

/** The course's copy if it is whole, or else Debian's. */
async function locate(order: KitOrder) {
  const { framework, copy, usesMocks } = order;
  const has = (name: string) => copy.some((file) => file.name === name);
  const own = framework.headers.find(has);
  const needsSource = own !== undefined && /^(unity|catch_amalgamated|gtest)/.test(own);
  if (own && (!needsSource || copy.some(({ name }) => /\.(c|cc|cpp)$/.test(name)))) {
    const headers = copy.flatMap(({ name, text }) => (/\.h(pp)?$/.test(name) ? text : [])).join('\n');
    return { files: copy, includes: usesMocks ? [own, MOCKS.header] : [own], archives: [], headers };
  }
  const parts = debianParts(order);
  const headers = (await Promise.all(parts.map(({ header }) => headersBeside(header)))).join('\n');
  const archives = parts.flatMap(({ archive }) => (archive ? `-l${archive}` : []));
  return { files: [], includes: parts.map(({ header }) => header), archives, headers };
}

export async function prepareKit(order: KitOrder): Promise<Kit> {
  const { driver, title } = order.framework;
  const { files, includes, archives, headers } = await locate(order);
  const isC = driver.endsWith('.c');
  const shaping = flagsFor(isC, order.flags).filter((flag) => SHAPING_FLAG.test(flag) && !NOT_FOR_TESTS.test(flag));
  const gcc = [isC ? 'gcc' : 'g++', ...shaping, '-w', '-I.'];
  const library = ['-O0', '-fno-sanitize=all', '-fPIC', '-shared', '-o', 'libframework.so'];
  // Binding a C++ framework's thousands of functions now spares each test's start.
  const extra = isC ? 'unity-defaults.c' : '-Wl,-Bsymbolic-functions';
  const archived = ['-Wl,--whole-archive', ...archives, '-Wl,--no-whole-archive'];
  const header = [...includes, 'catch2-names.hpp'].map((name) => `#include <${name}>\n`).join('');
  const folder = await prepareAssets(
    CACHE_NAME,
    [driver, ...SHARED_FILES].map((name) => `sandboxes/c/suites/drivers/${name}`),
    [
      ['gcc', '-fPIC', '-c', 'report.c'],
      [...gcc, ...library, 'report.o', ...archived, driver, extra, '-lm', '-pthread'],
      [...gcc, '-x', isC ? 'c-header' : 'c++-header', 'precompiled.h'],
    ],
    // With the headers' text, an upgrade of Debian's package makes a new kit.
    [...files, { name: 'precompiled.h', text: header }, { name: 'headers.txt', text: headers }],
  ).catch((error) => {
    const cause = error instanceof SandboxError && /\berror: .*/.exec(error.message)?.[0];
    if (!cause) throw error;
    throw new FlagsError(
      `${title} does not compile (${cause}). Check the course's copy of it, and the problem's flags.`,
    );
  });
  await trimCache(folder);
  return { folder, headers };
}
