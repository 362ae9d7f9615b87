"""`kg train` and `kg evaluate`: the only commands that import `models`."""

import importlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

import typer

from extractors.reports.granularity import Granularity
from kg.cli.output import OutputFormat, print_table
from kg.errors import InputError, KgError, UsageError

DataOption = Annotated[list[Path] | None, typer.Option(exists=True, metavar="PATH", help="Labelled data; repeatable.")]


def train(
    recipe: Annotated[str | None, typer.Argument(help="What to train. Without it, the recipes are listed.")] = None,
    data: DataOption = None,
    output: Annotated[Path | None, typer.Option(file_okay=False, help="The folder for the model.")] = None,
    unlabelled: Annotated[list[Path] | None, typer.Option(exists=True, help="Unlabelled text; repeatable.")] = None,
    labels: Annotated[list[Path] | None, typer.Option(exists=True, help="Stand-off labels on that text.")] = None,
    encoder: Annotated[str | None, typer.Option(help="A Hugging Face encoder, by name or folder.")] = None,
    layers: Annotated[int | None, typer.Option(min=1, help="How many of the encoder's layers to keep.")] = None,
    teacher: Annotated[Path | None, typer.Option(exists=True, file_okay=False, help="A model to learn from.")] = None,
    parser: Annotated[str | None, typer.Option(help="A dependency parser: ltp:MODEL or spacy:MODEL.")] = None,
    granularity: Annotated[Granularity | None, typer.Option(help="Of the parser's chunks. By default, mixed.")] = None,
    type_weight: Annotated[float | None, typer.Option(min=0, help="The weight of the trigger types' loss.")] = None,
    learning_rate: Annotated[float | None, typer.Option(min=0, help="The encoder's peak learning rate.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the data.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed and data give the same model.")] = 0,
) -> None:
    """Train a model, and export it as int8 ONNX.

    An interrupted run goes on from its checkpoint when the same command is given again.
    """
    from kg.graph.table import Table
    from models.recipes import RECIPES
    from models.recipes.job import Job

    if recipe is None:
        print_table(Table(("recipe", "trains"), [(name, each.summary) for name, each in RECIPES.items()]))
        return
    if not data or not output:
        raise UsageError("training needs --data, the labelled files, and --output, a folder for the model")
    given: dict[str, Any] = {
        "unlabelled": tuple(unlabelled or ()),
        "labels": tuple(labels or ()),
        "encoder": encoder,
        "layers": layers,
        "teacher": teacher,
        "parser": parser,
        "granularity": granularity,
        "type_weight": type_weight,
        "learning_rate": learning_rate,
        "epochs": epochs,
    }
    job = Job(data=tuple(data), output=output, seed=seed, **given)
    with _recipe(recipe) as module:
        heeded = RECIPES[recipe].options
        if unheeded := [name for name, value in given.items() if value not in (None, ()) and name not in heeded]:
            raise UsageError(f"the recipe {recipe} takes no --{unheeded[0].replace('_', '-')}")
        module.train(job)
    shutil.rmtree(job.checkpoints, ignore_errors=True)
    typer.echo(f"The model is in {output}.")


def evaluate(
    recipe: Annotated[str, typer.Argument(help="The recipe that the model was trained by.")],
    data: DataOption = None,
    model: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="By default, the shipped one.")
    ] = None,
    format: Annotated[OutputFormat, typer.Option(help="How to print the figures.")] = "table",
) -> None:
    """Score a model on labelled data, in percent."""
    from kg.graph.table import Table

    if not data:
        raise UsageError("evaluation needs --data, the labelled files")
    with _recipe(recipe) as module:
        figures = module.evaluate(model, data)
    print_table(Table(("figure", "percent"), list(figures.items())), format)


@contextmanager
def _recipe(name: str) -> Iterator[ModuleType]:
    from extractors.reports.parsers import ParserError
    from models.errors import TrainingError
    from models.recipes import RECIPES

    if name not in RECIPES:
        raise UsageError(f"there is no recipe {name}; there are {', '.join(RECIPES)}")
    try:
        yield importlib.import_module(RECIPES[name].module)
    except ModuleNotFoundError as error:
        raise KgError(
            f"{error.name} is not installed; in a clone of hazardgraph, run pip install '.[train]'"
        ) from error
    except (TrainingError, ParserError) as error:
        raise InputError(str(error)) from error
