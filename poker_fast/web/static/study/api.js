// Calls the server, and keeps the pages' addresses, which are all in the fragment.

import { recall, remember } from "../storage.js";

let token = recall("token");

/** Takes the secret out of the address, if this is the link that the command printed. */
export function enter() {
  const [page, secret] = currentRoute();
  if (page !== "enter") return;
  token = secret;
  remember("token", token);
  history.replaceState(null, "", "#/");
}

/**
 * Resolves to the result of a request such as "solver/node", or throws the reason for refusing it.
 * @param {string} name
 * @param {object} [fields]
 * @returns {Promise<any>}
 */
export async function ask(name, fields = {}) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const body = JSON.stringify(fields);
  const response = await fetch(`api/${name}`, { method: "POST", headers, body }).catch(() => {
    throw new Error("poker-fast study has stopped: start it again, and open its new link");
  });
  if (!response.ok) throw new Error(await response.text());
  const reply = await response.json();
  if ("error" in reply) throw new Error(reply.error);
  return reply.result;
}

/**
 * Returns the address of a page, with the parts that say what it shows.
 * @param {...(string | number)} parts
 */
export function route(...parts) {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

/** Returns the parts of the present address: the page, and then its own. */
export function currentRoute() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}
