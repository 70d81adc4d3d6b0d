/** Pictures that are packed inside a one-file page, as data URLs. */

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** @param {Record<string, string>} art @param {string} name */
export function pictureIn(art, name) {
  if (!Object.hasOwn(art, name)) return Promise.reject(new Error(`The picture ${name} is missing.`));
  const [type, , data] = art[name].slice("data:".length).split(/[;,]/);
  return Promise.resolve(new Blob([bytesOf(data)], { type }));
}
