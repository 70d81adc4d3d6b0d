/** Pictures that are packed inside a one-file page, as data URLs. */

/** @param {Record<string, string>} art @param {string} name */
export function pictureIn(art, name) {
  if (!Object.hasOwn(art, name)) return Promise.reject(new Error(`The picture ${name} is missing.`));
  const [type, , data] = art[name].slice("data:".length).split(/[;,]/);
  const text = atob(data);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return Promise.resolve(new Blob([bytes], { type }));
}
