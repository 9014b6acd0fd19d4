// Preloaded into the real command: makes its Nth change to the disk fail. FAIL is "N CODE", where CODE may be KILL.
const fs = process.getBuiltinModule('node:fs');

const [nth, code] = process.env.FAIL.split(' ');
const write = fs.writeFileSync;
let [calls, depth] = [0, 0];

for (const name of [
  'mkdirSync',
  'openSync',
  'writeFileSync',
  'writeSync',
  'fsyncSync',
  'fchmodSync',
  'renameSync',
  'unlinkSync',
  'rmdirSync',
]) {
  const real = fs[name];
  fs[name] = (...args) => {
    const changes = !depth && !(name === 'openSync' && !/[wa]/.test(args[1] ?? 'r'));
    if (changes && ++calls === Number(nth)) {
      depth++;
      write(process.env.FAILED, name);
      // A disk that fills up takes part of a file first.
      if (name.startsWith('write')) real(args[0], args[1].slice(0, 3), name === 'writeSync' ? 0 : args[2]);
      depth--;
      if (code === 'KILL') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error(`${code}: made to fail`), { code });
    }
    depth++;
    try {
      return real(...args);
    } finally {
      depth--;
    }
  };
}
