"""What becomes of the messages that the sources no longer give."""

from errdex.adopt.harvest import Harvest
from errdex.sources.catalog_comparison import Comparison


def retire_messages(harvest: Harvest, comparison: Comparison) -> None:
    for error, index in comparison.gone_messages(harvest.gone):
        path = ("errors", error.name, "messages", index)
        if error.messages[index].hint is None:
            harvest.removals.append(path)
        else:
            harvest.new_values[*path, "former"] = True
