// Asking dmhost. Addresses are relative, so each carries the token that the page was opened with.

export const GONE =
  "The desk is not answering. Nothing is lost: run dmhost desk again, and use the page that it opens.";

export async function request(path, body) {
  const options = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => Promise.reject(new Error(GONE)));
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: GONE }));
  throw new Error(refusal.error);
}

export const ask = async (path, body) => (await request(path, body)).json();

export function showTrouble(words) {
  const banner = document.getElementById("trouble");
  banner.textContent = words ?? "";
  banner.hidden = !words;
}
