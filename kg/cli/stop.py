import typer

from kg.cli.options import DEFAULT_WORKSPACE, WorkspaceOption


def stop(workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """Stop the workspace's embedded store.

    The next command that needs it starts it again.
    """
    from kg.graph import embedded

    was_running = embedded.stop(workspace)
    typer.echo("Stopped the embedded store." if was_running else "The embedded store was not running.")
