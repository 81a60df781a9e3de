// Runs in a teacher's file before the playground's own scripts. It opens the lesson, and shows its images.
{
  if (!location.hash) history.replaceState(null, "", "#screen=lessons&lesson=own&embed=1");

  /** @type {string[] | null} */
  const images = JSON.parse(String(document.getElementById("lesson-images")?.textContent));
  const showImages = () => {
    for (const image of document.querySelectorAll('img[data-image][src=""]')) {
      image.setAttribute("src", String(images?.[Number(image.getAttribute("data-image"))]));
    }
  };
  if (images) new MutationObserver(showImages).observe(document, { childList: true, subtree: true });
}
