export const plainSvg = (bytes: Uint8Array): Uint8Array => bytes;
