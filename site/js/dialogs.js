// Opens and closes the <dialog> elements that Vugu renders.

/** Only showModal makes a dialog trap the focus and close on Escape. */
function makeDialogsModal() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.matches(":modal")) continue;
    dialog.removeAttribute("open");
    dialog.showModal();
  }
}

// A <form method="dialog"> would do the same, but a sandbox blocks forms.
addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button[data-closes]");
  button?.closest("dialog")?.close();
});
