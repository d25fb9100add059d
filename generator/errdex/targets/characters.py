"""What no generated source may hold as it is."""

# Control, invisible and direction-changing characters. A fixed set, since `isprintable` follows the Python version.
INVISIBLE = "\x00-\x1f\x7f-\xa0\xad\u061c\u200b-\u200f\u2028-\u202f\u2060-\u2069\ufeff\ud800-\udfff\ufffe\uffff"
