// Asking dmhost. Addresses are relative, so each carries the token that the page was opened with.

export const NOT_ANSWERING =
  "The desk is not answering. Nothing is lost: run dmhost desk again, and use the page that it opens.";

export async function request(path, body) {
  const options = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => Promise.reject(new Error(NOT_ANSWERING)));
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: NOT_ANSWERING }));
  throw new Error(refusal.error);
}

export const ask = async (path, body) => (await request(path, body)).json();

export function showError(words) {
  const banner = document.getElementById("error");
  banner.textContent = words ?? "";
  banner.hidden = !words;
}
