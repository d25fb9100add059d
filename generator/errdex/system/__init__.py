"""What errdex asks of the machine: git, files and their layout, other processes, and a place to keep results."""
