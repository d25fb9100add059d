"""Creates a file without ever overwriting one."""

from pathlib import Path

from errdex.system.file_errors import accessing


def create(path: Path, text: str) -> bool:
    """Write a file that is the user's from then on. False if it exists already."""
    if path.is_symlink() or path.exists():
        return False
    with accessing("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            try:
                file.write(text)
                file.flush()
            except BaseException:
                # Half a file would be kept by the next run.
                path.unlink()
                raise
    return True
