// The whole command line of the workers' kit, which only joins a site.
import { defineJoin } from './platform/join.ts';
import { program, runProgram } from './program.ts';

defineJoin(program);
await runProgram();
