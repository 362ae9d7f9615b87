"""How much input is too much. Each limit is well above real use; docs/inputs.md lists them."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 512 * MEGABYTE
"""For a file that is read whole. JSON Lines and archives are streamed, and may be larger."""
MAX_LINE_BYTES = 32 * MEGABYTE
MAX_DOCUMENT_CHARACTERS = 2_000_000
MAX_PAGE_ELEMENTS = 200_000

MAX_EXPANSION = 200
"""How many times its own size an archive may unpack to. Real text stays under 30."""
FREE_EXPANSION_BYTES = 64 * MEGABYTE
"""What any archive may unpack to, however small it is."""
MAX_ARCHIVE_DEPTH = 4
