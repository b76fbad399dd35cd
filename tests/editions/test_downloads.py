import os
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from booktools.editions.contents import chapters, solutions
from booktools.notebook import ROOT


@pytest.mark.parametrize("name", ["kernel-pca.zip", "kernel-pca-students.zip"])
def test_a_download_has_the_notebooks_and_the_wheel_that_its_readme_names(name, tmp_path):
    zipfile.ZipFile(ROOT / "_build" / "book" / name).extractall(tmp_path)
    folder = tmp_path / "kernel-pca"
    assert len(list(folder.glob("*.ipynb"))) == len(chapters())
    assert len(list(folder.glob("solutions/*"))) == (0 if "students" in name else len(solutions()))

    (wheel,) = folder.glob("*.whl")
    assert f'"{wheel.name}[reading]"' in (folder / "README.md").read_text("utf-8")
    assert wheel.stat().st_size < 1e6
    zipfile.ZipFile(wheel).extractall(tmp_path)
    assert list(tmp_path.glob("kpca_*/**/*.ipynb")) == []
    # -S leaves out the hook in site-packages that leads to the clone.
    environment = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    code = "from kpca_book.playground import playground; playground()"
    subprocess.run([sys.executable, "-S", "-c", code], cwd=tmp_path, env=environment, check=True)
