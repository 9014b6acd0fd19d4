import { isAscii, isUtf8, transcode } from 'node:buffer';

interface Decoded {
  /** With `\n` line ends and no byte-order mark. */
  readonly text: string;
  /** The encoding, if it had to be guessed. */
  readonly guessed?: string;
}

/** UTF-16 without a byte-order mark gives itself away by a zero in every other byte of its Latin letters. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  if (bytes.length % 2 || (bytes[0] !== 0) === (bytes[1] !== 0)) return undefined;
  const zeros = [0, 0];
  const sample = bytes.subarray(0, 200);
  sample.forEach((byte, i) => (zeros[i % 2] += Number(byte === 0)));
  if (Math.min(...zeros) > 0 || Math.max(...zeros) < sample.length / 4) return undefined;
  return zeros[1] ? 'UTF-16LE' : 'UTF-16BE';
}

/** On a big file with a curly quote in it, the way through UTF-16 is several times quicker. */
function fromUtf8(bytes: Buffer): string {
  const isWorthIt = bytes.length > 2 ** 20 && bytes.length < 2 ** 26 && !isAscii(bytes) && isUtf8(bytes);
  return isWorthIt ? transcode(bytes, 'utf8', 'utf16le').toString('utf16le') : bytes.toString('utf8');
}

function characters(bytes: Buffer): Decoded {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return { text: new TextDecoder('utf-16le').decode(bytes) };
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return { text: new TextDecoder('utf-16be').decode(bytes) };
  const wide = unmarkedUtf16(bytes);
  const text = wide ? '' : fromUtf8(bytes);
  // Bad bytes decode to the replacement character, so without one there is nothing to check.
  if (!wide && (!text.includes('\ufffd') || isUtf8(bytes))) return { text };
  const guessed = wide ?? 'Windows-1252';
  const marked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  // Unless it streams, Node 20 decodes Windows-1252 as Latin-1, and loses curly quotes and dashes.
  return { text: new TextDecoder(guessed).decode(bytes.subarray(marked ? 3 : 0), { stream: true }), guessed };
}

/** Takes out the marks that editors and systems put around text. Every file that a user writes comes through here. */
export function plainText(saved: string): string {
  let text = saved;
  while (text.startsWith('\ufeff')) text = text.slice(1);
  // Ctrl-Z ends files that passed through old Windows tools.
  if (text.endsWith('\x1a')) text = text.slice(0, -1);
  return text.includes('\r') ? text.replace(/\r\r\n|\r\n?/g, '\n') : text;
}

/** Reads bytes in any of the forms that editors save. */
export function decode(bytes: Buffer): Decoded {
  const decoded = characters(bytes);
  return { ...decoded, text: plainText(decoded.text) };
}
