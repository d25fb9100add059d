"""One submodule for each framework. Each only converts: `answers.py` decides, and knows no framework."""
