// Loaded into the command, so that the server and the worker that it starts get its V8 flags, and same-seeds.cjs.
const children = require('node:child_process');

const { fork } = children;
const flags = process.execArgv.filter((word) => /^--(liftoff|initial|min|no-memory|snapshot)-/.test(word));
flags.push('--require', require.resolve('./same-seeds.cjs'));
children.fork = (entry, options) => fork(entry, { ...options, execArgv: [...options.execArgv, ...flags] });
require('node:module').syncBuiltinESMExports();
