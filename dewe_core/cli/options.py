"""An option for every training setting, made from `Settings` so that the two cannot drift apart."""

import dataclasses
import inspect
from collections.abc import Callable
from typing import Annotated

import typer

from dewe_core.models.settings import PRESETS, Settings

CorpusArgument = Annotated[str, typer.Argument(metavar="CORPUS", help="A name from `dewe data list`, or a path.")]
Glossary = Annotated[str | None, typer.Option(help="Take definitions from this, and only running text from CORPUS.")]
Columns = Annotated[str, typer.Option(help="A glossary's columns, as in term=Word,definition=3.", show_default=False)]
Encoding = Annotated[
    str, typer.Option(help="The files' encoding, such as cp1257. By default it is detected.", show_default=False)
]
Language = Annotated[
    str, typer.Option(help="The corpus's language, such as fr or French, which stemming follows.", show_default=False)
]
Preset = Annotated[str | None, typer.Option(help=f"A set of settings to start from: {', '.join(PRESETS)}.")]


def with_settings[Command: Callable[..., None]](command: Command) -> Command:
    """Turn a command's `**settings` into options. Those not given arrive as None."""
    own = [p for p in inspect.signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
    options = [
        inspect.Parameter(
            field.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                type(field.default) | None,
                typer.Option(help=f"{field.metadata['about']} [default: {field.default}]"),
            ],
        )
        for field in dataclasses.fields(Settings)
        if field.name not in {parameter.name for parameter in own}
    ]
    command.__signature__ = inspect.Signature(own + options)  # type: ignore[attr-defined]
    return command
