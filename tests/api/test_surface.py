import inspect

import errdex
from errdex.cli.commands import errdex as command_line


def test_the_public_api():
    assert errdex.__all__ == [
        "Catalog",
        "ErrdexError",
        "Explanation",
        "Finding",
        "Generated",
        "InvalidCatalogError",
        "Match",
        "Place",
        "Report",
        "check",
        "diff",
        "explain",
        "generate",
        "load",
    ]
    parameters = [
        list(inspect.signature(function).parameters)
        for function in (errdex.load, errdex.generate, errdex.check, errdex.diff)
    ]
    assert parameters == [
        ["path"],
        ["path", "force"],
        ["path", "examples", "strict", "timeout", "tracked", "cache"],
        ["against", "path"],
    ]


def test_the_commands_and_their_options():
    options = {
        name: " ".join(
            flag for option in command.params for flag in option.opts + option.secondary_opts if flag[0] == "-"
        )
        for name, command in command_line.commands.items()
    }
    assert options == {
        "init": "--full --minimal",
        "add": "--extends --summary --message --hint --code -c --catalog",
        "validate": "-c --catalog --format",
        "generate": "-c --catalog --force --format",
        "check": "-c --catalog --examples --timeout --diff --strict --tracked --no-cache --format",
        "diff": "-c --catalog --against --accept --format",
        "build": "-c --catalog -f --config-file",
        "serve": "-c --catalog -f --config-file -p --port",
        "explain": "-c --catalog --format",
        "import": "-c --catalog --full --minimal --codes --column",
        "harvest": "-c --catalog --codes",
        "todo": "-c --catalog --format --from",
        "schema": "",
    }
