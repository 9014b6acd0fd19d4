// Compiles src/ to lib/. Libraries are bundled, because loading them file by file costs more than a small build.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { commonWords, wordsNotice } from './words.js';

process.chdir(path.join(import.meta.dirname, '..'));
fs.mkdirSync('lib', { recursive: true });
for (const name of fs.readdirSync('lib')) if (name !== 'types') fs.rmSync(`lib/${name}`, { recursive: true });

const { metafile } = await build({
  entryPoints: { turnto: 'src/cli/main.ts', index: 'src/index.ts', analyst: 'src/server/analyst-thread.ts' },
  outdir: 'lib',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // These find files beside themselves, or load too rarely to gain.
  external: ['chokidar', 'linkinator', 'open'],
  // Bundled CommonJS libraries require Node's own modules.
  banner: { js: "import { createRequire as __r } from 'node:module'; const require = __r(import.meta.url);" },
  metafile: true,
  logLevel: 'warning',
});

// A classic script, because browsers refuse modules from file://.
await build({
  entryPoints: { puzzle: 'src/puzzles/browser/main.ts', preview: 'src/server/browser/main.ts' },
  outdir: 'lib/browser',
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2020',
  logLevel: 'warning',
});

const bundled = Object.keys(metafile.inputs).map((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const notices = [...new Set(bundled.filter(Boolean))].sort().map((dir) => {
  const { name, license } = JSON.parse(fs.readFileSync(`${dir}/package.json`, 'utf8'));
  const file = fs.readdirSync(dir).find((each) => /^licen[sc]e/i.test(each));
  return `# ${name} (${license})\n\n${file ? fs.readFileSync(`${dir}/${file}`, 'utf8') : ''}`;
});
fs.writeFileSync('lib/words.txt', `${commonWords().join('\n')}\n`);
fs.writeFileSync('lib/NOTICES.txt', [...notices, wordsNotice()].join('\n\n'));
fs.chmodSync('lib/turnto.js', 0o755);
