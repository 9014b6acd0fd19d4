// The entry of the editor's bundle, which serves both of its threads.
import { isMainThread } from 'node:worker_threads';
import { createConnection } from 'vscode-languageserver/node';
import { answerQuestions } from './analyst-thread.js';
import { serve } from './server.js';

if (isMainThread) serve(createConnection(process.stdin, process.stdout));
else answerQuestions();
