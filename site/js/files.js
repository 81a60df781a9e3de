// Reads the files that the visitor drops on the page or chooses, and sends each to Go.

/** A larger file is not read. Each of Go's readers has a lower limit of its own. */
const maxFileBytes = 64 << 20;

/**
 * Decodes a file as UTF-8, or as its byte-order mark says. Blob.text() would ignore the mark.
 * @param {File} file
 * @returns {Promise<unknown>} the text, or null if the file could not be read
 */
function readText(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result);
    reader.readAsText(file, "utf-8");
  });
}

/** @param {File[]} files */
async function emitFiles(files) {
  for (const file of files) {
    const tooLarge = file.size > maxFileBytes;
    const text = tooLarge ? null : await readText(file);
    emit("file", { name: file.name, size: file.size, tooLarge, text });
  }
}

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});

addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  emitFiles(Array.from(event.dataTransfer.files));
});

addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.type !== "file") return;
  emitFiles(Array.from(target.files ?? []));
  // Otherwise choosing the same file again would be no change.
  target.value = "";
});
