// Runs the command that its arguments give, and then saves all that V8 compiled for it.
// eslint-disable-next-line @typescript-eslint/no-require-imports
process.on('exit', require('../lib/turnto.cjs').saveCache);
