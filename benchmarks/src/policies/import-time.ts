// Prints the CPU milliseconds that it takes to load a package in a new process.
import { createRequire } from 'node:module';

import { cpuMs } from './cpu-time';

const load = createRequire(__filename);
const start = cpuMs();
load(process.argv[2] ?? '');
const elapsedMs = cpuMs() - start;
console.log(elapsedMs);
