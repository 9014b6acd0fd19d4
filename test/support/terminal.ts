import { PassThrough } from 'node:stream';

export const typed = (...lines) => lines.map((line) => `${line}\n`).join('');

/** Streams that pass for a terminal. What is printed gathers in `out`, and `raw` follows the terminal's mode. */
export function pretendTerminal() {
  const [stdin, stdout] = [0, 1].map(() => Object.assign(new PassThrough(), { isTTY: true, columns: 80 }));
  const terminal = { stdin, stdout, stderr: stdout, out: '', raw: false };
  stdin.setRawMode = (raw) => (terminal.raw = raw);
  stdout.on('data', (data) => (terminal.out += data));
  return terminal;
}
