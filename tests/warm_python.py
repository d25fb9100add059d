"""Runs `python -m PROGRAM` in a fork of a process that has imported the program already.

The imports take longer than most commands. Each command still has its own process, folder, environment and streams.
"""

import atexit
import functools
import gc
import importlib
import itertools
import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path


def _import(modules):
    for module in modules.split():
        importlib.import_module(module)


def _warm_errdex():
    from errdex.system.disk_cache import fingerprint

    _import("errdex.cli.commands errdex.api.adding errdex.api.adopting errdex.api.publishing errdex.api.starting")
    _import("errdex.checks.scan errdex.targets.docs.rendering errdex.targets.python.modules")
    fingerprint()
    _warm_mkdocs()


def _warm_mkdocs():
    from jinja2 import FileSystemBytecodeCache
    from mkdocs.theme import Theme

    _import("errdex.mkdocs mkdocs.commands.build material.plugins.search.plugin pymdownx.superfences")
    get_env = Theme.get_env
    # Compiling a theme's templates is half of a small build. Jinja knows a template by its path and its text.
    compiled = FileSystemBytecodeCache(os.getcwd())

    def get_env_with_cache(theme):
        environment = get_env(theme)
        environment.bytecode_cache = compiled
        return environment

    Theme.get_env = get_env_with_cache


def _warm_sphinx():
    from sphinx.application import builtin_extensions

    _import(f"errdex.sphinx sphinx.cmd.build {' '.join(builtin_extensions)}")


PROGRAMS = {"errdex": _warm_errdex, "mkdocs": _warm_mkdocs, "sphinx": _warm_sphinx}
# Forks share a hash seed. Two parents take turns, so that output which depends on it differs from the run before.
_turns = {program: itertools.cycle(range(2)) for program in PROGRAMS}


def can_run(arguments):
    """A parent runs one command at a time, so commands that are meant to race start anew."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    return sys.platform == "linux" and is_main_thread and arguments[0] == "-m" and arguments[1] in PROGRAMS


def run(program, *arguments, cwd, env):
    parent = _parent(program, next(_turns[program]))
    streams = [_scratch() / "stdout", _scratch() / "stderr"]
    print(json.dumps([arguments, cwd, env, streams], default=str), file=parent.stdin, flush=True)
    status = int(parent.stdout.readline())
    return subprocess.CompletedProcess([program, *arguments], status, *(file.read_text("utf-8") for file in streams))


@functools.cache
def _scratch():
    atexit.register(shutil.rmtree, folder := tempfile.mkdtemp())
    return Path(folder)


@functools.cache
def _parent(program, turn):
    # With -P, the helpers beside this file cannot be imported.
    command = [sys.executable, "-B", "-P", __file__, program]
    parent = subprocess.Popen(command, cwd=_scratch(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(parent.communicate)
    return parent


def _serve(program):
    PROGRAMS[program]()
    gc.freeze()
    for request in sys.stdin:
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        else:
            _become(program, *json.loads(request))
            break


def _become(program, arguments, cwd, env, streams):
    for number, path in enumerate((os.devnull, *streams)):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT | os.O_TRUNC), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path.insert(0, os.getcwd())
    sys.argv[1:] = arguments
    runpy.run_module(program, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _serve(sys.argv[1])
