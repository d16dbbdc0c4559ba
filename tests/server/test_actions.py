import subprocess
import sys

from dewe_core.runs import store
from dewe_core.server.actions import Actions
from dewe_core.server.studio import Studio


def test_deleting_the_last_run_starts_no_training(home, primer_space):
    run_id, studio = store.add(primer_space), Studio()
    actions = Actions(studio, is_owner=True)
    actions.train_on_first_visit()
    actions.delete_run(run_id)
    actions.train_on_first_visit()
    assert studio.training is None


def test_the_server_starts_without_the_slow_imports():
    code = "import sys, dewe_core.ui.shell; print(sorted({'numba', 'pandas', 'umap'} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
