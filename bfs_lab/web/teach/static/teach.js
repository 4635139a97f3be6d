// The teacher's pages are plain forms. This adds keys, dropping files, and live progress.

/** @type {(selector: string, root?: ParentNode) => any} */
const find = (selector, root = document) => root.querySelector(selector);
/** @type {(selector: string) => any[]} */
const findAll = (selector) => [...document.querySelectorAll(selector)];

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.isComposing || event.altKey) return;
  if (event.key === "Escape") return target.blur();
  if (event.key === "Enter" && target.matches("[name=line]")) {
    event.preventDefault();
    return find("#save-line").click();
  }
  if (event.key === "Enter" && target.matches("[name=other]")) {
    event.preventDefault(); // The form's first button would name another student.
    return find(".other", /** @type {HTMLElement} */ (target.closest("form"))).click();
  }
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return find("#marking #save")?.click();
  const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
  if (isTyping || event.ctrlKey || event.metaKey || (event.key === "Enter" && target !== document.body)) return;
  if (/^\d$/.test(event.key)) return find("#marking [name=score]")?.select();
  const control = findAll("[data-key]").find((one) => one.dataset.key.toLowerCase() === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  control.closest("details")?.setAttribute("open", "");
  control.focus();
  if (control.matches("button, [type=checkbox]")) control.click();
  else control.select?.();
}

/** Read a dropped file, or every file in a dropped folder, keeping its path. @param {any} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry.isFile) return [new File([await new Promise((done, failed) => entry.file(done, failed))], entry.fullPath.slice(1))];
  const [reader, files] = [entry.createReader(), /** @type {File[]} */ ([])];
  for (let batch; (batch = await new Promise((done, failed) => reader.readEntries(done, failed))).length; ) {
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
  return files;
}

/** @param {HTMLElement} zone */
function acceptDrops(zone) {
  const input = find("input", zone);
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", async ({ dataTransfer }) => {
    zone.classList.remove("over");
    const items = [...(dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    const dropped = await Promise.all(items.map((item) => (item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : [/** @type {File} */ (item.getAsFile())])));
    const chosen = new DataTransfer();
    for (const file of input.multiple ? [...input.files, ...dropped.flat()] : dropped.flat().slice(0, 1)) chosen.items.add(file);
    input.files = chosen.files;
  });
}

function followLineComments() {
  const [place, comment] = [find("[name=place]"), find("[name=line]")];
  let saved = place.selectedOptions[0].dataset.comment ?? "";
  const choose = () => {
    // Text that is not saved yet moves to the new line, so that a slip of the mouse loses nothing.
    const isUnsaved = comment.value !== saved;
    saved = place.selectedOptions[0].dataset.comment ?? "";
    if (!isUnsaved) comment.value = saved;
    for (const row of findAll("[data-place]")) row.classList.toggle("chosen", row.dataset.place === place.value);
  };
  place.addEventListener("change", choose);
  comment.addEventListener("input", () => (place.required = Boolean(comment.value)));
  for (const row of findAll("[data-place]")) {
    row.addEventListener("click", () => {
      if (getSelection()?.toString()) return;
      place.value = row.dataset.place;
      choose();
      comment.focus();
    });
  }
}

async function followJob() {
  const response = await fetch(location.href, { redirect: "manual" });
  if (!response.ok) return location.reload();
  find("#progress").replaceChildren(...find("#progress", new DOMParser().parseFromString(await response.text(), "text/html")).childNodes);
  setTimeout(followJob, 200);
}

let hasUnsaved = false;
addEventListener("keydown", onKey);
addEventListener("input", ({ target }) => (hasUnsaved ||= Boolean(/** @type {HTMLElement} */ (target).closest("[data-guarded]"))));
addEventListener("beforeunload", (event) => hasUnsaved && event.preventDefault());
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.matches("[data-guarded]")) hasUnsaved = false;
  const size = [...new FormData(form).values()].reduce((sum, value) => sum + (value instanceof File ? value.size : 0), 0);
  if (size <= Number(form.dataset.most ?? Infinity)) return;
  event.preventDefault();
  alert(form.dataset.tooLarge);
});
// A file that misses its zone must not replace the page.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => /** @type {DragEvent} */ (event).dataTransfer?.types.includes("Files") && event.preventDefault());
findAll(".zone").forEach(acceptDrops);
find("#everyone")?.addEventListener("change", (/** @type {any} */ { target }) => {
  for (const box of findAll("[name=member]:not([data-decided])")) box.checked = target.checked;
});
find("[data-back]")?.addEventListener("click", (/** @type {Event} */ event) => {
  if (history.length < 2) return;
  event.preventDefault();
  history.back();
});
if (find("[name=place]")) followLineComments();
if (find("#job")) followJob();
export {};
