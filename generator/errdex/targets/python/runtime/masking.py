"""What stands in for the value of a secret field."""

MASK = "***"


def masked(args: tuple[object, ...], *secret_positions: int) -> tuple[object, ...]:
    return tuple(MASK if at in secret_positions else value for at, value in enumerate(args))
