"""What each command does. The command line adds only arguments, printing and exit codes.

A module here imports a service inside the function that needs it, so that `check` starts quickly.
"""
