"""What `errdex add` prints."""

from errdex.api.adding import Added
from errdex.diagnostics import short_path
from errdex.editing.new_entry import Wishes


def addition_report(wishes: Wishes, added: Added) -> str:
    keys, place, generated, origin = added
    code = f"the code {keys['code']}" if keys.get("code") else "no code"
    lines = [f"{short_path(place.path)}:{place.line}: added {wishes.name} with {code}"]
    if origin:
        lines.append(f"Its message moved here from {origin.name}. Your code stays as it is.")
        (message,) = generated.catalog.errors[wishes.name].messages
        if message.hint and "hint" in keys:
            lines.append("The message keeps its own hint, which is shown in place of the entry's.")
        return "\n".join(lines)
    if wishes.extends is None and "extends" in keys:
        lines.append(f"It extends {keys['extends']}, the catalog's only root. `--extends` names another parent.")
    elif wishes.extends is None:
        lines.append("It extends Exception, since the catalog has no single root. `--extends` names a parent.")
    if "python" not in generated.catalog.output_paths:
        lines.append("No class was written. Add `outputs.python` to the catalog, or give the entry a `class` of yours.")
    return "\n".join(lines)
