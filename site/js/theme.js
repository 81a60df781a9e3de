// Chooses the light or the dark theme, before the first paint and whenever Go or the system asks.

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
/** "light", "dark", or "" for the system's theme. */
let chosenTheme = new URLSearchParams(location.hash.slice(1)).get("theme") ?? "";

function applyTheme() {
  root.dataset.theme = chosenTheme || (systemIsDark.matches ? "dark" : "light");
}

/** @param {string} theme */
window.engram.setTheme = (theme) => {
  chosenTheme = theme;
  applyTheme();
};

applyTheme();
systemIsDark.addEventListener("change", () => {
  applyTheme();
  emit("layout");
});
