"""The HTML of an editor and of the answers' buttons, which web/page.js brings to life."""

from html import escape

from kpca_book.checker import find

from .tasks import Task

_OWN_KERNEL = '''\
def kernel(X, Y, gamma):
    """k(x, y) for each row x of X and each row y of Y. The slider sets gamma."""
    squared = ((X[:, None] - Y[None]) ** 2).sum(axis=2)
    return np.exp(-gamma * squared)'''

ANSWER_FILES = (
    '<div class="answer-files">Your answers are kept in this browser only. '
    '<button type="button" class="download">Download them</button> '
    '<button type="button" class="load">Load them from a file</button>'
    '<input type="file" accept=".json,application/json" hidden> <span role="status"></span></div>'
)


def task_markup(task: Task, printed: str) -> str:
    hints = find(task.name).hints if task.is_checked else ()
    label = f"Your code for exercise {task.name}" if "." in task.name else "Code that you can edit"
    return _workbench(task.name, label, task.code, hints, printed)


def with_own_kernel(playground: str) -> str:
    editor = _workbench("own-kernel", "Your own kernel", _OWN_KERNEL)
    return f'<div class="with-own-kernel">{playground}\n{editor}</div>'


def _workbench(
    name: str, label: str, code: str, hints: tuple[str, ...] = (), printed: str = ""
) -> str:
    items = "".join(
        f"<p hidden><b>Hint {place} of {len(hints)}.</b> {escape(hint)}</p>"
        for place, hint in enumerate(hints, start=1)
    )
    hint = '<button type="button" class="hint">Hint</button>' * bool(hints)
    return f"""<div class="workbench" data-name="{name}" role="group" aria-label="{label}">
<div class="editor" data-label="{label}"><pre class="source">{escape(code)}</pre></div>
<div class="buttons"><button type="button" class="run">Run</button>{hint}
<button type="button" class="reset">Reset</button>
<button type="button" class="stop" hidden>Stop</button>
<progress class="bar" aria-label="Python is busy" hidden></progress>
<span class="status" role="status"></span><span class="solved" hidden>✓ Solved</span>
<span class="keys">Shift+Enter runs. Escape, then Tab, leaves the editor.</span></div>
<p class="unsaved" hidden>This browser does not let the page store your code. Download your answers
before you leave.</p><noscript>This editor needs JavaScript.</noscript>
<pre class="printed" tabindex="0">{escape(printed)}</pre>
<div aria-live="polite"><pre class="error"></pre><p class="verdict"></p>
<div class="hints">{items}</div></div></div>"""
