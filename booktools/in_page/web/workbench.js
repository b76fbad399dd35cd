// An editor with its buttons and its output. Whatever the reader types or prints is set as text.
import * as answers from "./answers.js";
import { HERE, call, stop } from "./python.js";

let editorScript = null;

function loadEditor() {
  editorScript ??= new Promise((onload, onerror) => {
    const src = new URL("editor.js", HERE);
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  return editorScript;
}

export class Workbench {
  constructor(box, onRun) {
    this.name = box.dataset.name;
    this.part = (name) => box.querySelector(`.${name}`);
    this.stub = this.code = this.part("source").textContent;
    this.isRunning = false;
    this.run = () => this.isRunning || onRun(this);
    this.part("run").addEventListener("click", this.run);
    this.part("stop").addEventListener("click", () => stop());
    this.part("reset").addEventListener("click", () => this.reset());
    this.part("hint")?.addEventListener("click", () => this.nextHint());
    answers.watch(() => this.follow());
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.openEditor(observer),
      { rootMargin: "300px" },
    );
    observer.observe(box);
  }

  async openEditor(observer) {
    try {
      await loadEditor();
    } catch {
      editorScript = null;
      return this.say("error", "The editor did not load: are you offline? Reload the page to try again.");
    }
    observer.disconnect();
    this.part("source")?.remove();
    this.setText ??= window.makeEditor({
      parent: this.part("editor"),
      text: this.code,
      label: this.part("editor").dataset.label,
      onChange: (code) => this.save(code),
      onRun: this.run,
    });
  }

  // Shows what is stored, which another tab or a loaded file may have changed.
  follow() {
    const { code = this.stub, solved = false } = answers.read(this.name) ?? {};
    this.part("solved").hidden = !solved;
    this.part("unsaved").hidden = !answers.isUnsaved(this.name);
    if (code === this.code) return;
    this.code = code;
    this.clear(); // that output belongs to other code
    if (this.setText) this.setText(this.code);
    else this.part("source").textContent = this.code;
  }

  save(code) {
    if (code === this.code) return;
    this.code = code;
    answers.write(this.name, { code, solved: answers.read(this.name)?.solved ?? false });
  }

  reset() {
    if (this.code !== this.stub && !confirm("Throw away your code here, and start again?")) return;
    answers.remove(this.name);
    this.clear();
  }

  nextHint() {
    const [next, later] = this.part("hints").querySelectorAll("[hidden]");
    if (!next) return;
    next.hidden = false;
    this.part("hint").textContent = later ? "Next hint" : "No more hints";
    this.part("hint").ariaDisabled = !later;
  }

  say(part, text) {
    this.part(part).textContent = text;
  }

  clear() {
    for (const part of ["printed", "error", "verdict"]) this.say(part, "");
  }

  showStatus(status) {
    const bar = this.part("bar");
    if (!status && document.activeElement === this.part("stop")) this.part("run").focus();
    this.isRunning = Boolean(status);
    this.part("run").ariaDisabled = this.isRunning;
    bar.hidden = this.part("stop").hidden = !status;
    if (status?.share === undefined) bar.removeAttribute("value");
    else bar.value = status.share;
    if (this.part("status").textContent !== (status?.text ?? "")) this.say("status", status?.text ?? "");
  }

  // Sends a request to Python, and shows its progress, its output and any error.
  async ask(request) {
    this.clear();
    this.showStatus({ text: "Running…" });
    const result = await call(request, {
      onStatus: (status) => this.showStatus(status),
      onPrinted: (text) => this.part("printed").append(text),
    });
    this.showStatus(null);
    this.say("error", result.error ?? result.failure ?? "");
    return result;
  }
}
