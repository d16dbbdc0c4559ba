"""Imports run one way."""

import ast

from dewe_core import paths

LAYERS = ["corpus", "space", "models", "evaluation", "runs", "ui", "cli"]


def imports():
    for file in (paths.APP_ROOT / "dewe_core").rglob("*.py"):
        home = file.relative_to(paths.APP_ROOT / "dewe_core").parts[0]
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom) and home not in ("__init__.py", "__main__.py"):
                yield file.name, home, (getattr(node, "module", None) or node.names[0].name).split(".")


def test_no_layer_imports_a_later_one():
    def depth(name):
        return LAYERS.index(name) if name in LAYERS else -1

    backward = [(file, to) for file, home, to in imports() if to[0] == "dewe_core" and depth(to[:2][-1]) > depth(home)]
    assert backward == []


def test_only_the_ui_draws():
    assert {home for _, home, to in imports() if to[0] in ("streamlit", "plotly")} <= {"ui", "cli"}
