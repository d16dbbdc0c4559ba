"""The calls that are made for a notebook: they take runs in any form, and give DataFrames."""
