from typing import Annotated

import typer

from kg.cli.options import DEFAULT_WORKSPACE, Neo4jOption, WorkspaceOption

PortOption = Annotated[
    int | None, typer.Option("--port", min=1, max=65535, metavar="N", help="By default the first free one from 8501.")
]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]


def ui(
    port: PortOption = None,
    no_browser: NoBrowserOption = False,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Listen here. Beyond this machine the pages are read-only.")
    ] = "127.0.0.1",
    allow_changes: Annotated[
        bool, typer.Option("--allow-changes", help="Let everyone who can reach the pages upload and correct.")
    ] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    neo4j: Neo4jOption = None,
) -> None:
    """Serve the pages until Ctrl-C."""
    import webbrowser

    from kg.pages.access import is_loopback
    from kg.pages.server import serve
    from kg.workspace import Workspace

    def announce(url: str) -> None:
        typer.echo(f"The pages are at {url} (Ctrl-C stops them).")
        if not is_loopback(host):
            rights = "read and change" if allow_changes else "read"
            typer.echo(f"They have no password: everyone who can reach {host} can {rights} the workspace.", err=True)
        if not no_browser:
            webbrowser.open(url)

    with Workspace.open(workspace, neo4j) as opened:
        path = opened.path
    serve(path, host=host, port=port, allow_changes=allow_changes, on_ready=announce)
