// Preloaded into the real command: each V8 flag that it sets is undone and set again all through the build.
const fs = process.getBuiltinModule('node:fs');
const v8 = process.getBuiltinModule('node:v8');
const { execFileSync } = process.getBuiltinModule('node:child_process');

const help = execFileSync(process.execPath, ['--v8-options'], { env: {}, encoding: 'utf8' });
const set = v8.setFlagsFromString;
const pairs = [];
let calls = 0;

v8.setFlagsFromString = (flag) => {
  const name = flag.replace(/^--(no-)?|=.*/g, '');
  pairs.push([flag, new RegExp(`default: (--(no-)?${name}(=.*)?)$`, 'm').exec(help)[1]]);
};

for (const [owner, name] of [
  [fs, 'openSync'],
  [Buffer.prototype, 'write'],
]) {
  const real = owner[name];
  owner[name] = function (...args) {
    if (++calls % 8 === 0) for (const pair of pairs) set(pair[(calls / 8) % 2]);
    return real.apply(this, args);
  };
}

process.on('exit', () => pairs.length && fs.writeSync(1, `${pairs.length} flags flickered.\n`));
