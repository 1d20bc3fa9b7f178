import { chmodSync, existsSync } from 'node:fs';
import { run, rungBin } from './shell.mjs';

// The record of the last build lies in dist/, so deleting that folder starts afresh.
if (!run(['tsc', '--incremental', '--tsBuildInfoFile', 'dist/.tsbuildinfo'])) process.exitCode = 1;
// tsc writes no executable bit.
if (existsSync(rungBin())) chmodSync(rungBin(), 0o755);
