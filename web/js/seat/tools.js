/** Call the stage's MCP tools, with the token in the page's own link. */

const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };

/** The stage does not accept the token. The message is for the person to read. */
export class Refused extends Error {}

/**
 * Tell the stage that a person has this seat. Throws `Refused` if it cannot be had.
 * @returns {Promise<{role: string, take: string}>}
 */
export async function claimSeat() {
  const response = await fetch("seat", { method: "POST", headers });
  if (!response.ok) throw new Refused(await response.text());
  return response.json();
}

/**
 * Call a tool, and return its answer. Throws `Refused` once the take is over.
 * @param {string} name
 * @param {object} args
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
export async function call(name, args, signal) {
  const response = await fetch("mcp", {
    method: "POST",
    signal,
    headers: {
      ...headers,
      "Content-Type": "application/json",
      Accept: "application/json, text/event-stream",
      "MCP-Protocol-Version": "2025-06-18",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } }),
  });
  if (response.status === 401) throw new Refused("This take is over.");
  const text = await response.text();
  return JSON.parse(text.split("\n").find((line) => line.startsWith("data:"))?.slice(5) ?? text).result.content[0].text;
}
