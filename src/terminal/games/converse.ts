import { readLines } from '../lines.js';
import type { Streams } from '../streams.js';
import { BadFile, Talk } from './talk.js';

/** Runs a program of questions and answers on its own, and gives its exit status. */
export async function converse(streams: Streams, program: (talk: Talk) => Promise<unknown>): Promise<number> {
  const lines = readLines(streams.stdin);
  const talk = new Talk(streams, lines);
  try {
    await program(talk);
    return 0;
  } catch (error) {
    if (!(error instanceof BadFile)) throw error;
    for (const line of error.message.split('\n')) talk.warn(line);
    return 1;
  } finally {
    lines.close();
  }
}
