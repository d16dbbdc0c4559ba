import csv
import io

import pandas as pd

from dewe_core.io.spreadsheet import as_csv


def test_formulas_stay_text_and_numbers_stay_numbers():
    table = pd.DataFrame({"=term": ["=1+1", " @SUM(A1)", "-x", "a;=1", "C++"], "score": [-0.5, 1, 2, 3, 4]})
    rows = list(csv.reader(io.StringIO(as_csv(table).decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC))
    assert rows == [["'=term", "score"], ["'=1+1", -0.5], ["' @SUM(A1)", 1], ["'-x", 2], ["a;=1", 3], ["C++", 4]]
