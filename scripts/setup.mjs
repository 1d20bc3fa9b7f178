// Brings a fresh clone, or one just updated, to the point where Rung runs. Repeating it costs only the build.
// With --tests, it also installs the programs that only the tests need.
// With --checks, it leaves out SQLite and any GPU, which the linters and tsc do without.
import { ensurePackages, ensureSqlite } from './packages.mjs';
import { run, SetupError } from './shell.mjs';
import { ensureTools, FRAMEWORK_PACKAGES, platformAdvice, SANDBOX_TOOLS, TEST_TOOLS } from './system.mjs';

async function setUp() {
  const advice = platformAdvice(process.platform);
  if (advice) throw new SetupError(advice);
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new SetupError(`Rung needs Node 20.19 or later, and this is ${process.version}. See https://nodejs.org.`);
  }
  await ensureTools([...SANDBOX_TOOLS, ...FRAMEWORK_PACKAGES, ...(process.argv.includes('--tests') ? TEST_TOOLS : [])]);
  ensurePackages();
  if (!process.argv.includes('--checks')) await ensureSqlite();
  if (!run(['npm', 'run', '--silent', 'build'])) throw new SetupError('The build failed: see above.');
  const { setUpGpu } = await import(new URL('../dist/models/inference/gpu.js', import.meta.url).href);
  if (!process.argv.includes('--checks')) await setUpGpu(console.error);
}

try {
  await setUp();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
