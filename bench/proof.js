// Stories past a million states, and SPIN on the same model.
import { spawnSync } from 'node:child_process';
import { bin, env, folder, installed, sideBySide, time, timeTurnto } from './measure.js';
import { gamebook, mystery, scores, switches, switchesModel } from './proof-stories.js';

const MOST_MEGABYTES = 1024;
const checkOf = (dir, ...flags) => ['check', dir, '--state', 'sheet', ...flags];

/** A time counts only if the answer is right. */
function verify(args, isRight) {
  const report = JSON.parse(spawnSync(process.execPath, [bin, ...args, '--json'], { env, maxBuffer: Infinity }).stdout);
  if (!isRight(report))
    throw new Error(`turnto ${args.join(' ')} gave a wrong answer, by the ${report.method} method.`);
  return `${report.method}, ${report.states.toPrecision(2)} states`;
}

const isProved = ({ method, winnable }) => method === 'symbolic' && winnable;

/** SPIN's verifier, compiled for safety alone, which is its quickest. The time to compile it is not counted. */
function spinOn(model, states) {
  if (!installed('spin', '-V') || !installed('gcc', '--version')) return undefined;
  const cwd = folder({ 'model.pml': model });
  time('spin', ['-a', 'model.pml'], { cwd });
  time('gcc', ['-O2', '-DSAFETY', '-DNOFAIR', '-o', 'pan', 'pan.c'], { cwd });
  const { stdout } = spawnSync('./pan', { cwd, encoding: 'utf8' });
  if (!/errors: 0/.test(stdout) || !(/(\d+) states, stored/.exec(stdout)?.[1] >= states))
    throw new Error(`SPIN did not cover the model:\n${stdout}`);
  return () => time('./pan', [], { cwd });
}

function againstSpin(bar) {
  const args = checkOf(folder(switches(19)), '--analysis', 'symbolic');
  console.log(`19 switches (${verify(args, isProved)}):`);
  const { turnto, spin } = sideBySide({ turnto: () => timeTurnto(args), spin: spinOn(switchesModel(19), 2 ** 19) });
  if (spin) bar("seconds, against SPIN's", turnto.seconds, spin.seconds);
  else console.log(`  ${turnto.seconds.toFixed(2)} s. Install spin and gcc to compare.`);
  bar('MB', turnto.megabytes, MOST_MEGABYTES);
}

/** `bar` is given what is measured, the figure and the most that it may be. */
export function proofBars(bar) {
  againstSpin(bar);
  const hasTrap = (report) => isProved(report) && report.findings.some(({ code, route }) => code === 'trap' && route);
  for (const [name, dir, isRight, seconds] of [
    ['60 switches with one trap', folder(switches(60, { trap: true })), hasTrap, 10],
    ['A gamebook of two acts', folder(gamebook(2)), isProved, 20],
    ['A mystery with 16 clues', folder(mystery(16)), isProved, 20],
    ['Six scores over 30 scenes', folder(scores(30)), ({ winnable, blamed }) => winnable && blamed.length, 30],
  ]) {
    console.log(`${name} (${verify(checkOf(dir), isRight)}):`);
    const cost = timeTurnto(checkOf(dir));
    bar('seconds', cost.seconds, seconds);
    bar('MB', cost.megabytes, MOST_MEGABYTES);
  }
}
