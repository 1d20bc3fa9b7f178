import { chmodSync, existsSync } from 'node:fs';
import { run, rungBin } from './shell.mjs';

if (!run(['tsc'])) process.exitCode = 1;
// tsc writes no executable bit.
if (existsSync(rungBin())) chmodSync(rungBin(), 0o755);
