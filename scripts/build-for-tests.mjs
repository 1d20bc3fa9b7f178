// Threads and commands load dist/, so a test of them is only as fresh as the last build.
import { run, SetupError } from './shell.mjs';

export default function build() {
  const command = ['npx', '--no', '--', 'tsc', '--incremental', '--tsBuildInfoFile', 'dist/.tsbuildinfo'];
  if (!run(command)) throw new SetupError('The build failed: see above.');
}
