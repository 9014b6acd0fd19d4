// A zip archive as a stream. fflate's own stream puts every size after its data, which EPUB readers refuse for the
// stored `mimetype`. So fflate packs each file as an archive of its own, and these are joined under one directory.
import { Zip, ZipDeflate, type ZipAttributes, zipSync } from 'fflate';
import { Fault } from '../../diagnostics/fault.js';
import { grouped } from '../../diagnostics/wording.js';
import type { Chunk } from './book.js';

export interface Entry {
  readonly path: string;
  readonly content: () => Chunk | Iterable<Chunk>;
  /** Left uncompressed. */
  readonly stored?: boolean;
}

/** Past these an archive needs Zip64, which e-readers cannot be trusted to open. */
const ZIP_LIMITS = { entries: 0xffff, bytes: 0xffffffff };

/** Where the fields lie in the record that ends an archive, and in a file's record in the directory. */
const END = { length: 22, entriesHere: 8, entries: 10, directorySize: 12, directoryAt: 16 };
const FILE_AT = 42;

// A zip holds local times, so a date made from local parts gives the same bytes in every time zone.
const ATTRIBUTES: ZipAttributes = { mtime: new Date(2000, 0, 1, 12), os: 3, attrs: 0o100644 * 2 ** 16 };

const bytesOf = (chunk: Chunk): Uint8Array => (typeof chunk === 'string' ? Buffer.from(chunk) : chunk);

function tooBig(what: string): Fault {
  return new Fault(`The story needs more than the ${what} that an archive can hold. Use --format html instead.`);
}

/** Each of these yields an archive of one file, and keeps back its directory and end for the return value. */
function* packWhole({ path, stored }: Entry, bytes: Uint8Array): Generator<Uint8Array, Uint8Array> {
  const zip = Buffer.from(zipSync({ [path]: bytes }, { ...ATTRIBUTES, level: stored ? 0 : 6 }).buffer);
  const directoryAt = zip.readUInt32LE(zip.length - END.length + END.directoryAt);
  yield zip.subarray(0, directoryAt);
  return zip.subarray(directoryAt);
}

function* packStream({ path }: Entry, chunks: Iterable<Chunk>, most: number): Generator<Uint8Array, Uint8Array> {
  const made: Uint8Array[] = [];
  const zip = new Zip((error, data) => {
    if (error) throw error;
    made.push(data);
  });
  const file = Object.assign(new ZipDeflate(path), ATTRIBUTES);
  zip.add(file);
  for (const chunk of chunks) {
    file.push(bytesOf(chunk));
    if (file.size >= most) throw tooBig('4 GB');
    yield* made.splice(0);
  }
  file.push(new Uint8Array(), true);
  yield* made.splice(0);
  zip.end();
  return made[0];
}

export function* archive(entries: readonly Entry[], limits = ZIP_LIMITS): Generator<Uint8Array> {
  if (entries.length > limits.entries) throw tooBig(`${grouped(limits.entries)} files`);
  const records: Buffer[] = [];
  let written = 0;
  for (const entry of entries) {
    const content = entry.content();
    const fileAt = written;
    const isWhole = typeof content === 'string' || content instanceof Uint8Array;
    const packing = isWhole ? packWhole(entry, bytesOf(content)) : packStream(entry, content, limits.bytes);
    let step = packing.next();
    for (; !step.done; step = packing.next()) {
      if ((written += step.value.length) >= limits.bytes) throw tooBig('4 GB');
      yield step.value;
    }
    const record = Buffer.from(step.value.subarray(0, -END.length));
    record.writeUInt32LE(fileAt, FILE_AT);
    records.push(record);
  }
  const directory = Buffer.concat(records);
  const end = Buffer.from(zipSync({}));
  end.writeUInt16LE(records.length, END.entriesHere);
  end.writeUInt16LE(records.length, END.entries);
  end.writeUInt32LE(directory.length, END.directorySize);
  end.writeUInt32LE(written, END.directoryAt);
  yield directory;
  yield end;
}
