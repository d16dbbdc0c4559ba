from dataclasses import replace

from dewe_core.runs import labels
from dewe_core.runs.store import Run


def test_runs_of_one_model_differ_in_color_and_in_their_whole_names(primer_space):
    runs = [Run(name, primer_space.provenance) for name in ("first big try", "second big try", "primer-dewe-a1b2c3")]
    assert len(set(labels.colors(runs))) == 3
    assert labels.labels(runs) == ["DEWE (first big try)", "DEWE (second big try)", "DEWE"]
    assert labels.describe(runs[0]).startswith("first big try · DEWE")


def test_a_run_is_called_stopped_unless_it_still_trains(primer_space):
    run = Run("mine", replace(primer_space.provenance, epochs_done=1.5))
    assert labels.labels([run]) == ["DEWE (stopped)"] and labels.labels([run], ["mine"]) == ["DEWE"]
    assert "stopped at epoch 1.50 of 10" in labels.describe(run)


def test_stopped_runs_of_one_model_keep_their_names_and_their_own_epochs(primer_space):
    ends = {"whole": 10, "early": 1, "late": 9}
    runs = [Run(name, replace(primer_space.provenance, epochs_done=end)) for name, end in ends.items()]
    assert labels.labels(runs[:2]) == ["DEWE (whole)", "DEWE (early) (stopped)"]
    said = "DEWE (early) stopped at epoch 1.00 of 10; DEWE (late) stopped at epoch 9.00 of 10"
    assert labels.unfinished(runs) == said
