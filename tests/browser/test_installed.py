"""DEWE as a wheel, away from the checkout. It borrows this environment's dependencies."""

import json
import os
import subprocess
import sys

from dewe_core import paths


def test_the_wheel_trains_answers_and_opens_the_app(serve, visit, tmp_path):
    target, environment = tmp_path / "installed", os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, paths.APP_ROOT], check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, wheel], check=True)

    def run(*command):
        return subprocess.run(command, env=environment, cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    assert run(sys.executable, "-c", "from dewe_core import paths; print(paths.APP_ROOT)").startswith(str(target))
    dewe = str(target / "bin" / "dewe")
    run(dewe, "train", "primer", "--out", "run", "--epochs", "15")
    assert len(json.loads(run(dewe, "neighbors", "run", "violin", "--json"))) == 10
    assert json.loads(run(dewe, "lookup", "run", "a gray animal with a trunk", "--json"))[0]["term"] == "elephant"

    tab = visit(serve(tmp_path / "home", command=[dewe], PYTHONPATH=str(target)))
    tab.shows("Context loss")
    assert not tab.page.get_by_role("button", name="Deploy").count()  # So its configuration came along.
