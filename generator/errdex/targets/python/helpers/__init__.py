"""The code that errdex copies into a generated module. It needs only Python 3.10 and the standard library.

`linker` takes each top-level definition that a catalog needs, with the comments above it, and joins them in one
module. So these files import from each other by name, and import what is slow to load inside the function.
Outside `integrations/`, what a file takes with `from module import` may stand only in annotations.

The linker settles each `if WITH.flag:` and `if not WITH.flag:`, and keeps only the branch that holds for the catalog.
For a catalog without translations, it also drops the arguments `translation(s)`, `localedir` and `domain`.
"""
