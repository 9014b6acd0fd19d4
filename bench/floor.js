// The least that any generator must do: read the sources, and write as many files and bytes as turnto does.
import fs from 'node:fs';

const [story, out, files, bytes] = process.argv.slice(2);
for (const name of fs.readdirSync(story)) fs.readFileSync(`${story}/${name}`, 'utf8');
fs.mkdirSync(out);
const content = 'x'.repeat(Math.round(bytes / files));
for (let i = 0; i < files; i++) fs.writeFileSync(`${out}/${i}.html`, content);
