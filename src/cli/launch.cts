#!/usr/bin/env node
// Starts the bundled command from V8's code cache, which halves the time of a short run. The cache is made with the
// bundle, for one version of Node; under any other, the bundle is compiled as usual.
import type * as Fs from 'node:fs';
import type * as Vm from 'node:vm';

/* eslint-disable @typescript-eslint/no-require-imports -- As CommonJS it starts without the module loader. */
const fs = require('node:fs') as typeof Fs;
const vm = require('node:vm') as typeof Vm;

const filename = `${__dirname}/command.cjs`;
// Loading a cache takes time too, so commands that publish nothing have a smaller one.
const like = /^(build|export|serve)$/.test(process.argv[2]) ? 'build' : 'check';
const cacheFile = `${__dirname}/${like}.${process.version}-${process.arch}.cache`;
const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;
const source = `(function (require, __filename, importPackage) {${fs.readFileSync(filename, 'latin1')}\n})`;
const script = new vm.Script(source, { filename, cachedData });
const run = script.runInThisContext() as (...context: unknown[]) => void;
run(require, filename, (name: string) => import(name));

module.exports = { saveCache: (): void => fs.writeFileSync(cacheFile, script.createCachedData()) };
