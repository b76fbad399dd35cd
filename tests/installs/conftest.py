"""The ways to install the book. These need package indexes. Run them with: make test-installs"""

import os
import subprocess

import pytest


@pytest.fixture(scope="session")
def uv():
    def uv(*arguments, **options):
        environment = {
            k: v for k, v in os.environ.items() if k not in ("VIRTUAL_ENV", "UV_NO_SYNC")
        }
        command = [os.environ["UV"], *arguments]
        run = subprocess.run(command, env=environment, capture_output=True, text=True, **options)
        assert run.returncode == 0, run.stderr
        return run.stdout

    return uv
