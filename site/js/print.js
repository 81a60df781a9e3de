// Puts a still copy of the world on paper, where a WebGL canvas comes out blank. site/css/print.css shows it.

const printedWorld = document.createElement("canvas");
printedWorld.className = "printed";

addEventListener("beforeprint", () => {
  if (!canvas?.isConnected) return;
  // WebGL discards a frame once it is on screen, so a frame is drawn and copied in the same task.
  paint();
  printedWorld.width = canvas.width;
  printedWorld.height = canvas.height;
  printedWorld.getContext("2d")?.drawImage(canvas, 0, 0);
  canvas.before(printedWorld);
});

addEventListener("afterprint", () => printedWorld.remove());
