// Shows in the contents how many exercises are solved, and moves the answers between devices.
import * as answers from "./answers.js";

export function showProgress(checked) {
  for (const link of document.querySelectorAll("#quarto-sidebar a.sidebar-link, #p-index-contentsx a")) {
    const numbers = checked[link.pathname.match(/(\w+)(\.html)?$/)?.[1]];
    if (!numbers) continue;
    const badge = link.appendChild(document.createElement("span"));
    badge.className = "progress-count";
    answers.watch(() => {
      const solved = numbers.filter((number) => answers.read(number)?.solved).length;
      badge.hidden = !numbers.some(answers.read);
      badge.textContent = `${solved}/${numbers.length} solved`;
      badge.classList.toggle("all", solved === numbers.length);
    });
  }
}

const counted = (count) => `${count} ${count === 1 ? "answer" : "answers"}`;

function download() {
  const count = answers.readAll().size;
  if (count === 0) return "There are no answers to download yet.";
  const href = URL.createObjectURL(answers.toFile());
  Object.assign(document.createElement("a"), { href, download: "kernel-pca-answers.json" }).click();
  return `Downloaded ${counted(count)}, from all chapters.`;
}

async function load(file) {
  const loaded = await answers.fromFile(file);
  const clashes = [...loaded.keys()].filter((name) => {
    const here = answers.read(name);
    return here && here.code !== loaded.get(name).code;
  });
  const question = `The file and this browser have different answers to ${clashes.join(", ")}.
OK takes the file's. Cancel keeps the ones here, and loads only the others.`;
  const kept = clashes.length > 0 && !confirm(question) ? clashes : [];
  for (const name of kept) loaded.delete(name);
  for (const [name, answer] of loaded) answers.write(name, answer);
  const isLost = [...loaded.keys()].some(answers.isUnsaved);
  return `Loaded ${counted(loaded.size)}${isLost ? ", but this browser does not let the page store them" : ""}.`;
}

export function connectFileButtons(box) {
  const [picker, status] = [box.querySelector("input"), box.querySelector("[role=status]")];
  box.querySelector(".download").addEventListener("click", () => (status.textContent = download()));
  box.querySelector(".load").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    if (!file) return;
    status.textContent = await load(file).catch((error) => `Nothing was loaded from ${file.name}. ${error.message}`);
    picker.value = "";
  });
}
