// The keys and the paste of a match's screen.

// Wherever the focus is, short of another field, a paste or a letter goes to the message box.
export function listenForKeys(box, signal) {
  const isElsewhere = ({ target }) =>
    document.querySelector("dialog") || target.closest("input:not([type=radio]), select");
  const onPaste = (event) => isElsewhere(event) || box.paste(event);
  function onKey(event) {
    if (isElsewhere(event) || event.isComposing || event.defaultPrevented) return;
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (event.ctrlKey && event.key.toLowerCase() === "y") {
      event.preventDefault();
      if (!event.repeat) box.takeOffer();
    } else if (event.key === "Enter" && !event.shiftKey && !event.target.closest("button, a, summary")) {
      event.preventDefault();
      if (!event.repeat) box.pressEnter();
    } else if (isPlain && event.key.trim().length === 1) {
      box.focus();
    }
  }
  document.addEventListener("paste", onPaste, { signal });
  document.addEventListener("keydown", onKey, { signal });
  // After a click on a button, Enter should still do the turn's next step, and not that button again.
  const onClick = (event) =>
    event.detail &&
    !document.querySelector("dialog") &&
    document.activeElement.matches("button") &&
    document.activeElement.blur();
  document.addEventListener("click", onClick, { signal });
}
