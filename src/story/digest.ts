/** A text's SHA-1 in hexadecimal, for names. Most runs need none, so the module is not loaded until one does. */
export const digestOf = (text: string): string =>
  process.getBuiltinModule('node:crypto').createHash('sha1').update(text).digest('hex');
