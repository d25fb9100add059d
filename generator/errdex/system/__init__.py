"""What errdex asks of the machine: git, the layout of packages on disk, and the text of a file."""
