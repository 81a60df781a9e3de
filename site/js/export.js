// Hands the visitor a file, or text on the clipboard.

/** Without this mark, Excel reads a CSV file in the system's old encoding and not as UTF-8. */
const byteOrderMark = "\uFEFF";

/** @type {(name: string, file: Blob) => void} */
const saveFile = (name, file) => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  // No event tells when the browser has read the file.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
};

/** @type {(name: string, mediaType: string, text: string) => void} */
window.engram.download = (name, mediaType, text) => {
  const needsMark = mediaType.startsWith("text/csv") && !text.startsWith(byteOrderMark);
  saveFile(name, new Blob(needsMark ? [byteOrderMark, text] : [text], { type: mediaType }));
};

/** @type {(name: string, mediaType: string, base64: string) => void} */
window.engram.downloadBinary = (name, mediaType, base64) => {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
  saveFile(name, new Blob([bytes], { type: mediaType }));
};

/** @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} text */
window.engram.copy = (text) => {
  copyText(text).then((copied) => emit("copied", copied));
};
