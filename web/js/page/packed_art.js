/** Read the pictures that are packed inside a one-file page, as data URLs. */

/** Decode base 64. @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/**
 * Get a picture from a table of data URLs. Rejects if it is missing.
 * @param {Record<string, string>} art
 * @param {string} name
 */
export function pictureIn(art, name) {
  if (!Object.hasOwn(art, name)) return Promise.reject(new Error(`The picture ${name} is missing.`));
  const [type, , data] = art[name].slice("data:".length).split(/[;,]/);
  return Promise.resolve(new Blob([bytesOf(data)], { type }));
}
