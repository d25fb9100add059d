"""How much a catalog may hold. Each is far above real use, and keeps a refusal quick."""

FILE_BYTES = 32 * 1024 * 1024
NESTING = 32
ALIAS_VALUES = 1_000_000
ALIAS_CHARACTERS = FILE_BYTES
TABLE_CELLS = 250_000
INHERITANCE_DEPTH = 64
FORMAT_WIDTH = 10_000
TYPE_CHARACTERS = 500
# A slug is a file name, and file systems allow 255 bytes.
SLUG_CHARACTERS = 200
