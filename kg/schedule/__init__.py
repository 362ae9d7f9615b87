"""The folders and feeds of `kg.toml`, read into the graph on a timetable."""
