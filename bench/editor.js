// The language server's delays, from the editor's side of the protocol.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';
import { bin, env, folder, median } from './measure.js';
import { asMarkdown, book, markdownPage } from './stories.js';

const ROUNDS = 21;
/** Each doubles the states, so that the analysis is still at work when the next keystroke comes. */
const LEVERS = 18;

/** Median milliseconds from a keystroke to its underline, and to the answer of the completion that comes with it. */
export async function timeEditor(pages, { inOneFile = false, busy = false } = {}) {
  const start = `## Start\n\n${'- {once} [Pull](#start)\n'.repeat(busy ? LEVERS : 0)}- [On](#p1)\n\n`;
  const rest = inOneFile ? pages.map(markdownPage).join('\n') : '';
  const dir = folder({ 'story.md': start + rest, ...(inOneFile ? {} : asMarkdown(pages)) });
  const server = spawn(process.execPath, [bin, 'lsp', '--stdio'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const uri = pathToFileURL(`${dir}/story.md`).href;
  const line = start.split('\n').length - 2;
  let [version, length, onDiagnostics] = [0, 0, () => {}];
  connection.onNotification('textDocument/publishDiagnostics', ({ diagnostics }) => onDiagnostics(diagnostics));
  connection.listen();

  function type(text) {
    const range = { start: { line, character: 0 }, end: { line, character: length } };
    length = text.length;
    const textDocument = { uri, version: ++version };
    return connection.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ range, text }] });
  }

  try {
    await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
    const textDocument = { uri, languageId: 'markdown', version, text: start + rest };
    await connection.sendNotification('textDocument/didOpen', { textDocument });
    const [underlines, completions] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      await type(`Version ${round}.`);
      await sleep(500);
      const underlined = new Promise((resolve) => {
        onDiagnostics = (all) => all.some(({ message }) => message.includes(`slip${round}`)) && resolve();
      });
      const began = performance.now();
      await type(`{slip${round}} [Go](#`);
      const position = { line, character: length };
      const items = await connection.sendRequest('textDocument/completion', { textDocument: { uri }, position });
      completions.push(performance.now() - began);
      if (items.length < pages.length) throw new Error('Completion did not offer every page.');
      await underlined;
      underlines.push(performance.now() - began);
    }
    return { underline: median(underlines), completion: median(completions) };
  } finally {
    connection.dispose();
    server.kill();
  }
}

/** `bar` is given what is measured, the figure and the most that it may be. */
export async function editorBars(bar) {
  for (const inOneFile of [false, true]) {
    for (const busy of [false, true]) {
      const { underline, completion } = await timeEditor(book(1000), { inOneFile, busy });
      console.log(
        `Editor, 1,000 pages in ${inOneFile ? 'one file' : 'a file each'}${busy ? ', during a long analysis' : ''}:`,
      );
      bar('ms to underline a slip', underline, 200);
      bar('ms to complete', completion, 50);
    }
  }
}
