"""What `errdex import` prints."""

import shlex

from errdex.api.starting import Adoption
from errdex.cli.terminal import counted
from errdex.diagnostics import short_path


def adoption_report(adoption: Adoption) -> str:
    lines = [f"created {short_path(path)}" for path in adoption.files]
    lines += ["", f"Imported {counted(adoption.class_count, 'error')}."]
    sections = {
        "These need a hand-written mixin, for:": [f"{name}: {reason}" for name, reason in adoption.with_mixin.items()],
        "These stay hand-written as a whole, and are re-exported:": [
            f"{name}: {reason}" for name, reason in adoption.by_hand.items()
        ],
        "Note:": adoption.notes,
    }
    for heading, items in sections.items():
        lines += ["", heading, *(f"  {item}" for item in items)] if items else []
    command = f"errdex generate -c {shlex.quote(short_path(adoption.catalog))}"
    return "\n".join([*lines, "", f"Next: delete {short_path(adoption.module)}, then run `{command}`."])
