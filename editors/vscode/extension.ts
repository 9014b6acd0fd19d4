// A thin client: the language server and the preview are both the packed turnto command.
import { type ChildProcess, fork } from 'node:child_process';
import * as vscode from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';

interface Preview {
  readonly server: ChildProcess;
  readonly address: Promise<string>;
}

/** By the paths of their stories. */
const previews = new Map<string, Preview>();
let client: LanguageClient | undefined;

function startPreview(command: string, story: string): Preview {
  const server = fork(command, ['serve', story], { silent: true, execArgv: [] });
  let [printed, complaint] = ['', ''];
  const address = new Promise<string>((resolve, reject) => {
    server.stdout?.on('data', (data: Buffer) => {
      const found = /(http:\S+)\s/.exec((printed += data.toString()));
      if (found) resolve(found[1]);
    });
    server.stderr?.on('data', (data: Buffer) => (complaint = data.toString()));
    server.on('error', reject).on('close', () => {
      previews.delete(story);
      reject(new Error(complaint || 'The preview has stopped.'));
    });
  });
  return { server, address };
}

async function openPreview(command: string): Promise<void> {
  const uri = vscode.window.activeTextEditor?.document.uri.toString();
  const story = uri && (await client?.sendRequest<string | null>('turnto/story', { uri }));
  if (!story) return void vscode.window.showInformationMessage('Open a file of a story first, such as its story.md.');
  const preview = previews.get(story) ?? startPreview(command, story);
  previews.set(story, preview);
  const address = await vscode.env.asExternalUri(vscode.Uri.parse(await preview.address));
  await vscode.commands.executeCommand('simpleBrowser.api.open', address, { viewColumn: vscode.ViewColumn.Beside });
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const command = context.asAbsolutePath('turnto/lib/turnto.cjs');
  const documentSelector = [
    { scheme: 'file', language: 'markdown' },
    { scheme: 'file', pattern: '**/{*.txt,story.yaml}' },
  ];
  client = new LanguageClient(
    'turnto',
    { module: command, args: ['lsp'], transport: TransportKind.stdio },
    { documentSelector },
  );
  context.subscriptions.push(vscode.commands.registerCommand('turnto.preview', () => openPreview(command)));
  await client.start();
}

export async function deactivate(): Promise<void> {
  for (const { server } of previews.values()) server.kill();
  await client?.stop();
}
