import {
  CodeActionKind,
  type Connection,
  DidChangeWatchedFilesNotification,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { actionsFor } from './actions.js';
import { completionsAt } from './completion.js';
import { Desk, type OpenFile } from './desk.js';
import { hoverAt } from './hover.js';
import { definitionAt, pagesIn, pagesLike, referencesAt } from './navigation.js';
import { prepareRename, rename } from './rename.js';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: ['#', '[', '{', '"'] },
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  hoverProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
};

/** Answers an editor until it leaves. */
export function serve(connection: Connection): void {
  const documents = new TextDocuments(TextDocument);
  const desk = new Desk(connection, documents);
  /** What the editor can do besides the basics. */
  const can = { watch: false, changeFiles: false };

  /** Answers a request about a file from the story as it now is, and with nothing if the file is no story's. */
  const about =
    <Params extends { textDocument: TextDocumentIdentifier }, Result>(
      answer: (at: OpenFile, params: Params) => Result,
    ) =>
    async (params: Params): Promise<Awaited<Result> | null> => {
      const at = desk.fileAt(params.textDocument.uri);
      await at?.open.whenRead();
      return (at && (await answer(at, params))) ?? null;
    };

  connection.onInitialize(({ capabilities: { workspace } }) => {
    const operations = workspace?.workspaceEdit?.resourceOperations ?? [];
    can.watch = workspace?.didChangeWatchedFiles?.dynamicRegistration ?? false;
    can.changeFiles = operations.includes('create') && operations.includes('rename');
    return { capabilities: CAPABILITIES, serverInfo: { name: 'turnto' } };
  });
  connection.onInitialized(() => {
    if (!can.watch) return;
    connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
      .catch((error: unknown) => desk.complain(error));
  });
  documents.onDidChangeContent(({ document }) => desk.changed(document));
  documents.onDidClose(({ document }) => desk.closed(document));
  documents.onDidSave(() => desk.lookAgain());
  connection.onDidChangeWatchedFiles(({ changes }) => desk.changedOnDisk(changes.map(({ uri }) => uri)));

  connection.onCompletion(async ({ textDocument, position }) => {
    const at = desk.fileAt(textDocument.uri);
    // The names from before this keystroke will do.
    if (!at?.open.story) await at?.open.whenRead();
    return at ? completionsAt(at, position) : null;
  });
  connection.onDefinition(about((at, { position }) => definitionAt(at, position)));
  connection.onReferences(
    about((at, { position, context }) => referencesAt(at, position, context?.includeDeclaration)),
  );
  connection.onPrepareRename(about((at, { position }) => prepareRename(at, position)));
  connection.onRenameRequest(about((at, { position, newName }) => rename(at, position, newName, can.changeFiles)));
  connection.onHover(about((at, { position }) => hoverAt(at, position)));
  connection.onCodeAction(about((at, { range }) => actionsFor(at, range, can.changeFiles)));
  connection.onDocumentSymbol(about(pagesIn));
  connection.onWorkspaceSymbol(async ({ query }) => {
    await Promise.all(desk.stories.map((open) => open.whenRead()));
    return desk.stories.flatMap((open) => pagesLike(open, query));
  });
  // For an editor's own commands, such as opening the preview.
  connection.onRequest('turnto/story', ({ uri }: TextDocumentIdentifier) => desk.fileAt(uri)?.open.path ?? null);

  documents.listen(connection);
  connection.listen();
}
