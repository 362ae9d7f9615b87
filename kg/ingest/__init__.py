"""From sources, through the readers and extractors, into the workspace and its graph."""
