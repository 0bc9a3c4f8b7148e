// Loaded into a test's server, which then draws the same seeds in every run.
// A test of what nearly every opening shows would otherwise fail now and then.
const crypto = require('node:crypto');

let draws = 0;
crypto.randomInt = (bound) => crypto.hash('sha256', String(draws++), 'buffer').readUInt32BE() % bound;
require('node:module').syncBuiltinESMExports();
