// Opens and closes the <dialog> elements that Vugu renders.

/** What had the focus when the dialog on show was opened. */
let dialogOpener = /** @type {Element | null} */ (null);

/** A browser gives the focus back from a dialog that is closed, but not from one that a render removes. */
function giveFocusBack() {
  if (document.querySelector("dialog")) return;
  const isLost = document.activeElement === document.body;
  if (isLost && dialogOpener instanceof HTMLElement) dialogOpener.focus({ preventScroll: true });
  dialogOpener = null;
}

/** Only showModal makes a dialog trap the focus and close on Escape. */
function makeDialogsModal() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.matches(":modal")) continue;
    dialog.removeAttribute("open");
    dialogOpener = document.activeElement;
    dialog.showModal();
  }
}

// A <form method="dialog"> would do the same, but a sandbox blocks forms.
addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button[data-closes]");
  button?.closest("dialog")?.close();
});
