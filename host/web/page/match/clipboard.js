// Putting a post on the clipboard.

const TYPES = { text: "text/plain", picture: "image/png" };

// Safari allows a write only during the key press or click, before anything has been fetched. So the write begins at
// once, with a promise of the content, and its kind is `expected`. If that proves wrong, a second write is tried.
export async function copyLater(expected, paste, contentOf) {
  const content = paste.then(contentOf);
  const write = (kind, blob) => navigator.clipboard.write([new ClipboardItem({ [TYPES[kind]]: blob })]);
  if (expected) {
    const asExpected = paste.then(({ kind }) => (kind === expected ? content : Promise.reject(new Error(kind))));
    for (const each of [content, asExpected]) each.catch(() => {});
    try {
      await write(expected, asExpected);
      // Firefox reports success even where the content never came.
      return await asExpected;
    } catch (fault) {
      if ((await paste).kind === expected) throw fault;
    }
  }
  const blob = await content;
  await write((await paste).kind, blob);
}
