"""`kg train` and `kg evaluate`: the only commands that import `models`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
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
    length: Annotated[int | None, typer.Option(min=1, max=510, help="How many characters of a report to read.")] = None,
    teacher: Annotated[Path | None, typer.Option(exists=True, file_okay=False, help="A model to learn from.")] = None,
    parser: Annotated[str | None, typer.Option(help="A dependency parser: ltp:MODEL or spacy:MODEL.")] = None,
    granularity: Annotated[Granularity | None, typer.Option(help="Of the parser's chunks. By default, mixed.")] = None,
    type_weight: Annotated[float | None, typer.Option(min=0, help="The weight of the trigger types' loss.")] = None,
    learning_rate: Annotated[float | None, typer.Option(min=0, help="The peak rate, for the encoder if any.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the data.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed and data give the same model.")] = 0,
) -> None:
    """Train a model.

    An interrupted run goes on from its checkpoint when the same command is given again.
    """
    from kg.graph.table import Table
    from models.recipes import RECIPES
    from models.recipes.job import Job
    from models.runs import train_model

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
        "length": length,
        "teacher": teacher,
        "parser": parser,
        "granularity": granularity,
        "type_weight": type_weight,
        "learning_rate": learning_rate,
        "epochs": epochs,
    }
    with _running(recipe):
        heeded = RECIPES[recipe].options
        if unheeded := [name for name, value in given.items() if value not in (None, ()) and name not in heeded]:
            raise UsageError(f"the recipe {recipe} takes no --{unheeded[0].replace('_', '-')}")
        train_model(Job(recipe=recipe, data=tuple(data), output=output, seed=seed, **given))
    typer.echo(f"The model is in {output}.")


def evaluate(
    recipe: Annotated[str, typer.Argument(help="Any recipe for the models' task.")],
    data: DataOption = None,
    model: Annotated[
        list[Path] | None, typer.Option(exists=True, file_okay=False, help="Repeatable. By default, the shipped one.")
    ] = None,
    figure: Annotated[list[str] | None, typer.Option(help="A figure to give intervals for; repeatable.")] = None,
    baseline: Annotated[
        Path | None, typer.Option(help="The --model that gains are counted from. By default, the row before.")
    ] = None,
    format: Annotated[OutputFormat, typer.Option(help="How to print the figures.")] = "table",
) -> None:
    """Score models on labelled data, in percent.

    With several models, --figure or --baseline, each model has a row, and the shipped one has the last. Intervals are
    95% bootstrap intervals over documents, for the first figure unless others are named.
    """
    from kg.graph.table import Table
    from models.comparison import compare
    from models.runs import evaluate_model, read_record

    if not data:
        raise UsageError("evaluation needs --data, the labelled files")
    folders = list(dict.fromkeys(model or ()))
    if baseline and baseline not in folders:
        raise UsageError(f"the baseline {baseline} must be given as a --model too")
    with _running(recipe):
        if len(folders) < 2 and not figure and not baseline:
            figures = evaluate_model(recipe, next(iter(folders), None), data)
            table = Table(("figure", "percent"), [(name, float(value)) for name, value in figures.items()])
        else:
            models = [*folders, None]
            scores = [evaluate_model(recipe, each, data) for each in models]
            rows = compare(scores, figure or (), baseline=folders.index(baseline) if baseline else None)
            table = Table(
                ("model", *rows[0], "training_seconds"),
                [
                    (str(each or "(shipped)"), *row.values(), read_record(recipe, each).seconds)
                    for each, row in zip(models, rows, strict=True)
                ],
            )
    print_table(table, format)


@contextmanager
def _running(name: str) -> Iterator[None]:
    from extractors.reports.parsers import ParserError
    from models.errors import TrainingError
    from models.recipes import RECIPES

    if name not in RECIPES:
        raise UsageError(f"there is no recipe {name}; there are {', '.join(RECIPES)}")
    try:
        yield
    except ModuleNotFoundError as error:
        raise KgError(
            f"{error.name} is not installed; in a clone of hazardgraph, run pip install '.[train]'"
        ) from error
    except (TrainingError, ParserError) as error:
        raise InputError(str(error)) from error
