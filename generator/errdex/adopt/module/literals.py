"""The literals that a catalog can hold exactly."""

import ast

NOT_SCALAR = object()


def scalar(node: ast.expr) -> object:
    is_negative = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
    constant = node.operand if isinstance(node, ast.UnaryOp) and is_negative else node
    if not isinstance(constant, ast.Constant) or (is_negative and type(constant.value) not in (int, float)):
        return NOT_SCALAR
    value = ast.literal_eval(node)
    # YAML spells 1e-05 and inf in its own way, and has no lone surrogates.
    is_plain_float = type(value) is float and repr(value).replace(".", "").lstrip("-").isdigit()
    is_text = type(value) is str and not any("\ud800" <= character <= "\udfff" for character in value)
    return value if value is None or type(value) in (int, bool) or is_plain_float or is_text else NOT_SCALAR
