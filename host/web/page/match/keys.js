// The keys and the paste of a match's screen.

// Outside a dialog, a paste goes to the message box. So does a letter, unless another field has the focus.
export function listenForKeys(box, outbox, signal) {
  const isElsewhere = ({ target }) =>
    document.querySelector("dialog[open]") || target.closest?.("input:not([type=radio]), select");

  function actionFor(event) {
    // A dialog that has just closed keeps the focus for a moment.
    const isOnControl = event.target.closest("button, a, summary") && !event.target.closest("dialog");
    const isTyping = event.target.matches("textarea");
    if (event.ctrlKey && event.key.toLowerCase() === "y") return box.takeOffer;
    if (event.key === "Escape") return box.clear;
    if (event.key === "Backspace" && !isTyping) return box.takeBack;
    if (event.key !== "Enter" || isOnControl) return null;
    return event.shiftKey ? box.isEmpty() && outbox.copyText : box.pressEnter;
  }

  function onKey(event) {
    if (isElsewhere(event) || event.isComposing || event.defaultPrevented) return;
    const action = actionFor(event);
    if (action) {
      event.preventDefault();
      if (!event.repeat) action();
    } else if (!(event.ctrlKey || event.metaKey || event.altKey) && event.key.trim().length === 1) {
      box.focus();
    }
  }

  // After a click on a button, Enter should still do the turn's next step, and not that button again.
  function onClick(event) {
    const isOnButton = document.activeElement.matches("button") && !document.querySelector("dialog[open]");
    if (event.detail && isOnButton) document.activeElement.blur();
  }

  function onPaste(event) {
    if (document.querySelector("dialog[open]") || box.isForTheTime(event)) return;
    outbox.forgetCopy();
    box.paste(event);
  }

  document.addEventListener("paste", onPaste, { signal });
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("click", onClick, { signal });
}
