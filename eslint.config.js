import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const model = ['diagnostics', 'story'];
const compiled = [...model, 'expand', 'analysis'];
const games = ['history', 'puzzles', 'ranking'];

/** What each folder of src/ may import. A folder names only folders above it, so imports go one way. */
const layers = {
  diagnostics: [],
  graph: [],
  history: [],
  puzzles: ['diagnostics', 'history'],
  ranking: ['diagnostics', 'puzzles'],
  story: ['diagnostics', 'puzzles'],
  formats: [...model, 'puzzles'],
  expand: [...model, 'graph'],
  analysis: [...model, 'graph', 'expand'],
  outputs: [...compiled, ...games, 'graph'],
  disk: ['diagnostics'],
  project: [...compiled, 'ranking', 'formats', 'outputs', 'disk'],
  terminal: [...compiled, ...games, 'disk'],
  server: [...compiled, 'outputs', 'disk', 'project'],
  cli: [...compiled, ...games, 'disk', 'project', 'terminal', 'server'],
};
const formats = ['numbered', 'manifest', 'markdown'];

const forbid = (folder, others) => ({
  files: [`src/${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ regex: `^(\\.\\./)+(${others.join('|')})/`, message: 'Imports go one way: see `layers`.' }] },
    ],
  },
});
const barred = (folder) => Object.keys(layers).filter((other) => other !== folder && !layers[folder].includes(other));

export default defineConfig(
  { ignores: ['lib', 'dist', 'test/fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.{ts,cts}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      eqeqeq: 'error',
    },
  },
  Object.keys(layers).map((folder) => forbid(folder, barred(folder))),
  formats.map((format) => forbid(`formats/${format}`, [...barred('formats'), ...formats])),
);
