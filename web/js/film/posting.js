/** Send bytes to `stage_server/export/pixel_server.py`, without letting them pile up in the browser. */

/** About the most bytes of pixels that are sent at once. */
export const LARGEST_POST = 6e6;
let bytesSinceCollection = 0;

/**
 * Make the browser collect its garbage. It does not count canvases and blobs when it decides whether to, and would keep
 * hundreds.
 */
export function collectGarbage() {
  Reflect.get(globalThis, "gc")?.();
  bytesSinceCollection = 0;
}

/** Send bytes, for Python to collect when the call that it made returns. @param {ArrayBufferView[]} data */
export async function post(data) {
  if (bytesSinceCollection > 3 * LARGEST_POST) collectGarbage();
  const body = new Blob(/** @type {BlobPart[]} */ (data));
  bytesSinceCollection += body.size;
  await fetch(location.href, { method: "POST", body });
}
