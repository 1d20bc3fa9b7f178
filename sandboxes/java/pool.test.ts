import { afterAll, beforeAll, expect, it } from 'vitest';
import type { Sandbox } from '../sandbox.js';
import { javaToolchain } from './index.js';
import { calls, runsOf, SETTINGS } from './testing/requests.js';

/** A service always has a sandbox open for the next student, which is what keeps a JVM. */
let spare: Sandbox;
beforeAll(async () => {
  spare = await javaToolchain.open();
});
afterAll(() => spare.close());

async function asStudent(source: string, call = 'f()', settings = SETTINGS) {
  const sandbox = await javaToolchain.open();
  return sandbox.execute(source, calls(call), settings).finally(() => sandbox.close());
}

const answerOf = async (...request: Parameters<typeof asStudent>) => runsOf(await asStudent(...request))[0]?.output;
/** The same for as long as a JVM lives. A test's own call may ask what a program may not. */
const STARTED = 'java.lang.management.ManagementFactory.getRuntimeMXBean().getStartTime()';
const jvm = () => answerOf('int f() { return 0; }', STARTED);

it('a JVM serves one inert program after another, and its compiler knows nothing of the last', async () => {
  const first = await jvm();
  const secret =
    'class Secret { static final int PIN = 4711; }\nclass Main { static int f() { return java.util.List.of(Secret.PIN).stream().findFirst().get(); } }';
  expect(await answerOf(secret)).toBe('4711');
  expect(await asStudent('class Main { static int f() { return Secret.PIN; } }')).toMatchObject({ compiled: false });
  expect(await jvm()).toBe(first);
});

it("one student's package does not exist for the next", async () => {
  expect(await answerOf('package mine; public class Main { public static int f() { return 1; } }')).toBe('1');
  const importing = 'import mine.*; class Main { static int f() { return 1; } }';
  expect(await asStudent(importing)).toMatchObject({ compiled: false });
});

it.each([
  ['files', 'new java.io.File(".").list().length'],
  ['threads', 'new Thread().isAlive() ? 1 : 0'],
  ['interned strings', '"a".intern().length() * 0'],
  ['a class that is not listed', 'new java.util.Locale("a").hashCode() * 0'],
])('a program that uses %s has a JVM that nobody had before it, or has after it', async (_, use) => {
  const before = await jvm();
  const own = await answerOf(`int f() { return ${use}; }`, `f() + ${STARTED}`);
  expect(new Set([before, own, await jvm()]).size).toBe(3);
});

it("one student's files are gone for the next", async () => {
  const files = [{ name: 'Mine.java', text: 'class Mine { static int PIN = 4711; }' }] as const;
  const source = 'class Main { static int f() { return Mine.PIN; } }';
  expect(await answerOf(source, 'f()', { ...SETTINGS, files: [...files] })).toBe('4711');
  expect(await asStudent(source)).toMatchObject({ compiled: false });
});
