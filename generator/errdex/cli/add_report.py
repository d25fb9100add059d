"""What `errdex add` and `--codes` print."""

from collections.abc import Mapping

from errdex.api.adding import Added
from errdex.cli.terminal import counted, visible
from errdex.diagnostics import short_path


def addition_report(added: Added, *, has_chosen_parent: bool) -> str:
    entry, place = added.entry, added.place
    code = f"the code {entry.code}" if entry.code else "no code"
    lines = [f"{short_path(place.path)}:{place.line}: added {entry.name} with {code}"]
    if added.origin:
        lines.append(f"Its message moved here from {added.origin}. Your code stays as it is.")
        (message,) = added.generated.catalog.errors[entry.name].messages
        if message.hint and "hint" in entry.keys:
            lines.append("The message keeps its own hint, which is shown in place of the entry's.")
        return visible("\n".join(lines))
    if has_chosen_parent and entry.extends:
        lines.append(f"It extends {entry.extends}, the catalog's only root. `--extends` names another parent.")
    elif has_chosen_parent:
        lines.append("It extends Exception, since the catalog has no single root. `--extends` names a parent.")
    if "python" not in added.generated.catalog.output_paths:
        lines.append("No class was written. Add `outputs.python` to the catalog, or give the entry a `class` of yours.")
    return visible("\n".join(lines))


def numbering_report(codes: Mapping[str, str]) -> str:
    if not codes:
        return "Every error that needs a code has one already."
    first, *later = (f"{code} ({name})" for name, code in codes.items())
    return visible(f"numbered {counted(len(codes), 'error')}: {' to '.join([first, *later[-1:]])}")
