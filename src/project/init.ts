import fs from 'node:fs';
import path from 'node:path';
import { attempt, Fault } from '../diagnostics/fault.js';
import { Tree } from '../disk/tree.js';
import { packageFile } from '../package-files.js';
import { DEFAULT_OUT } from './build.js';
import { formatOf, inNaturalOrder, markdownFiles, storiesIn } from './discover.js';

export type StarterFormat = 'markdown' | 'numbered';

// It is made here because npm leaves any file of this name out of a package.
const GITIGNORE = ['.gitignore', `# The built site\n/${DEFAULT_OUT}/\n`] as const;

/** What a starter would replace, or be mixed up with. */
function obstacleIn(dir: string, names: readonly string[], format: StarterFormat): string | undefined {
  const present = fs.readdirSync(dir);
  const taken = present.find((name) => names.includes(name.toLowerCase()));
  if (taken) return taken;
  const tree = new Tree(fs.realpathSync.native(dir));
  const story = present.find((name) => formatOf([name]) && tree.list().get(name.normalize())?.kind === 'file');
  return story ?? storiesIn(tree).at(0)?.name ?? (format === 'markdown' ? markdownFiles(tree).at(0) : undefined);
}

/** Writes a starter story, all of it or none, and gives the names of its files. */
export function startStory(dir: string, format: StarterFormat): string[] {
  const from = packageFile(`templates/init/${format}`);
  const names = inNaturalOrder(fs.readdirSync(from));
  attempt(`make the directory ${dir}`, () => fs.mkdirSync(dir, { recursive: true }));
  const obstacle = attempt(`read ${dir}`, () => obstacleIn(dir, names, format));
  if (obstacle) {
    throw new Fault(
      `${path.join(dir, obstacle)} is already there, so nothing was written. Give the new story a directory of its own, as in "turnto init my-story".`,
    );
  }
  const files = new Map<string, string | Buffer>(names.map((name) => [name, fs.readFileSync(path.join(from, name))]));
  if (!fs.lstatSync(path.join(dir, GITIGNORE[0]), { throwIfNoEntry: false })) files.set(...GITIGNORE);
  const made: string[] = [];
  try {
    for (const [name, content] of files) {
      const file = path.join(dir, name);
      attempt(`write ${file}`, () => {
        fs.closeSync(fs.openSync(file, 'wx'));
        made.push(file);
        fs.writeFileSync(file, content);
      });
    }
  } catch (error) {
    for (const file of made) fs.rmSync(file, { force: true });
    throw error;
  }
  return [...files.keys()];
}
