// Shows the visitor where they are. The header is in index.html, outside Vugu's part of the page.

/** @type {(title: string, section: string) => void} */
window.engram.setPlace = (title, section) => {
  document.title = title;
  for (const link of document.querySelectorAll("[data-section]")) {
    link.ariaCurrent = link.getAttribute("data-section") === section ? "true" : null;
  }
};
