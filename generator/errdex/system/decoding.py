"""Bytes as text."""

import json


def decoded(data: bytes, on_error: str = "strict") -> str:
    # YAML and JSON allow the same encodings.
    return data.decode(json.detect_encoding(data), on_error)
