// These are large, and only `import` needs them, so they are bundled apart from the other commands.
export { parse as parseJavaScript } from 'acorn';
export { parseTwee, parseTwine2HTML } from 'extwee';
export { decode } from 'html-entities';
