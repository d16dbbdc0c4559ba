"""What the scripts that fit the reverse dictionary's weights share."""

import json
from typing import Any

import numpy as np
from scipy import optimize, special

from dewe_core.retrieval.fitted import FOLDER, fitted


def store(name: str, weights: dict[str, Any]) -> None:
    text = json.dumps(weights, default=lambda array: array.tolist())
    rounded = json.loads(text, parse_float=lambda number: float(f"{float(number):.4g}"))
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in rounded.items())
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    fitted.cache_clear()


def fit_linear(tables: list[np.ndarray], rights: list[int], penalty: float = 1e-4) -> np.ndarray:
    """The weights of a softmax over each table's rows."""
    scale = np.concatenate([table - table.mean(axis=0) for table in tables]).std(axis=0) + 1e-6
    scaled = [(table - table[right]) / scale for table, right in zip(tables, rights, strict=True)]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = [table @ weights for table in scaled]
        gradient = np.mean([special.softmax(each) @ table for each, table in zip(logits, scaled, strict=True)], axis=0)
        total = np.mean([np.logaddexp.reduce(each) for each in logits])
        return total + penalty * weights @ weights, gradient + 2 * penalty * weights

    return optimize.minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B").x / scale
