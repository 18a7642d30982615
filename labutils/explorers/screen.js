// Paints the frames that the kernel sends, and reports clicks and the screen's density.
function render({ model, el }) {
  const [width, height] = model.get("shape");
  el.classList.add("labutils-live", "mathjax_ignore");
  el.innerHTML = `<canvas role="img"></canvas>
    <div class="labutils-readout" aria-live="polite"></div><div class="labutils-whose"></div>`;
  const [canvas, readout, whose] = el.children;
  canvas.style.maxWidth = `${width}px`;
  canvas.style.aspectRatio = `${width} / ${height}`;

  let newest = 0;
  async function paint() {
    const frame = model.get("frame");
    const bitmap = await createImageBitmap(new Blob([frame.picture], { type: "image/jpeg" }));
    if (frame.serial >= newest) {
      newest = frame.serial;
      if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
        [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
      }
      canvas.getContext("2d").drawImage(bitmap, 0, 0);
      canvas.ariaLabel = readout.textContent = frame.readout;
      readout.classList.toggle("labutils-problem", frame.failed);
      whose.textContent = frame.whose;
      Object.assign(canvas.dataset, { serial: frame.serial, job: frame.job, busy: frame.more });
      // The kernel refines only when asked, so a new slider value never queues behind old work.
      if (frame.more) model.send({ kind: "more", serial: frame.serial });
    }
    bitmap.close();
  }

  if (model.get("clickable")) {
    canvas.style.cursor = "crosshair";
    canvas.addEventListener("click", (event) => {
      const [across, down] = [event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight];
      model.send({ kind: "click", across, down });
    });
  }
  model.on("change:frame", paint);
  paint().then(() => model.send({ kind: "shown", density: window.devicePixelRatio }));
  return () => model.off("change:frame", paint);
}

export default { render };
