// Asking dmhost. Addresses are relative, so each carries the token that the page was opened with.

export const NOT_ANSWERING = "The desk is not answering. Nothing is lost: start dmhost again.";

// What dmhost has refused, as against a fault in the page.
export class Refusal extends Error {}

const banner = document.getElementById("error");

// With a body it is a POST: of the bytes of a file, or else of JSON.
export async function request(path, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const options = body === undefined ? {} : { method: "POST", body: sent };
  const errorBefore = banner.firstChild;
  const response = await fetch(path, options).catch(() => Promise.reject(new Refusal(NOT_ANSWERING)));
  if (!response.ok) {
    const refusal = await response.json().catch(() => ({ error: NOT_ANSWERING }));
    throw new Refusal(refusal.error);
  }
  // An error stays until something that the host did afterwards has worked.
  const isOutdated = body !== undefined || banner.textContent === NOT_ANSWERING;
  if (isOutdated && banner.firstChild === errorBefore) showError(null);
  return response;
}

export const ask = async (path, body) => (await request(path, body)).json();

export function showError(words) {
  banner.textContent = words ?? "";
  banner.hidden = !words;
}
