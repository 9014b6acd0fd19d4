// Preloaded into a timed run: tells its peak memory, in kilobytes, on descriptor 3.
process.on('exit', () => process.getBuiltinModule('node:fs').writeSync(3, `${process.resourceUsage().maxRSS}\n`));
