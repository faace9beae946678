// Unpacks the files that the page holds, so that they can be saved even where it was sent alone.

for (const link of document.querySelectorAll("a[data-packed]")) {
  const packed = Uint8Array.from(atob(link.dataset.packed), (character) => character.charCodeAt(0));
  const content = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  new Response(content).blob().then((file) => {
    link.href = URL.createObjectURL(file);
  });
}
