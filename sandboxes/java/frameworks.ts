/** Debian's test frameworks. runner/MANIFEST.MF puts those that the host has on the JVM's class path. */

import { existsSync, readdirSync, statSync } from 'node:fs';
import { SandboxError } from '../sandbox.js';

const FOLDER = '/usr/share/java';
export const LAUNCHER_JAR = `${FOLDER}/junit-platform-launcher.jar`;

/** `used` finds it in the tests, and `jar` is how its file's name starts. */
const FRAMEWORKS = [
  { name: 'JUnit 4', used: /\borg\.junit\.(?!jupiter|platform)|\bjunit\.framework\b/, jar: 'junit4', debian: 'junit4' },
  { name: 'AssertJ', used: /\borg\.assertj\./, jar: 'assertj-core', debian: 'libassertj-core-java' },
  { name: 'Hamcrest', used: /\borg\.hamcrest\./, jar: 'hamcrest', debian: 'libhamcrest-java' },
] as const;

/** Changes when one is installed or upgraded, after which the JVM would ignore its archive of classes. */
export function frameworksVersion(): number {
  const jars = [LAUNCHER_JAR, ...FRAMEWORKS.map(({ jar }) => `${FOLDER}/${jar}.jar`)];
  return jars.reduce((sum, jar) => sum + Math.round(statSync(jar, { throwIfNoEntry: false })?.mtimeMs ?? 0), 0);
}

/** The engines that these tests need. `libraries` is the folder of the course's own jars. */
export function enginesFor(sources: readonly string[], libraries: string | null): string[] {
  const lacks = (name: string, debian: string) =>
    new SandboxError(`These tests need ${name}, which this host lacks. Run: sudo apt install ${debian}`);
  if (!existsSync(LAUNCHER_JAR)) throw lacks("JUnit's launcher", 'junit5');
  const own = libraries ? readdirSync(libraries) : [];
  const used = FRAMEWORKS.filter((framework) => sources.some((text) => framework.used.test(text)));
  const missing = used.find(
    ({ jar }) => !existsSync(`${FOLDER}/${jar}.jar`) && !own.some((name) => name.includes(jar)),
  );
  if (missing) throw lacks(missing.name, missing.debian);
  return [
    ...(sources.some((text) => text.includes('org.junit.jupiter')) ? ['jupiter'] : []),
    ...(used.includes(FRAMEWORKS[0]) ? ['vintage'] : []),
  ];
}
