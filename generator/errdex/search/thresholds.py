"""The numbers that the ranking depends on. The index carries each to the browser under the same name."""

from enum import IntEnum


class Strength(IntEnum):
    """Weakest first. Within one error's text, a stronger clue always wins."""

    WORDS = 1
    # A message from the source that fits whole where a message would stand, but is too short to be likely.
    SHORT_MESSAGE = 2
    # A name, a constant or a short text that may as well mean something else.
    HINT = 3
    # The start of a message, or nearly all its words.
    PARTIAL_MESSAGE = 4
    RULE = 5
    MESSAGE = 6
    CODE = 7
    NAME = 8
    MARKED_CODE = 9
    # The paste is nothing but its code or name.
    WHOLE = 10


MOST_RESULTS = 8
MOST_SEGMENTS = 6
MOST_READINGS = 60
GUESSED_SEGMENTS = 3
LONGEST_NAME = 300

# How many of a template's literal characters fit: fewer than SOME say little, MANY are no accident where a message
# would stand, and PLENTY are none anywhere.
FEW, SOME, MANY, PLENTY = 4, 10, 24, 36
# Each plain word in a short template's values calls for so many more.
WORD_COST = 3
# What one character of Chinese, Japanese or Korean counts for.
WIDE_SIZE = 3
# So long a start is the message itself, though another release may end it differently.
LONG_START = 80
# A paste of a length between these may be a message that something cut short.
SHORTEST_CUT, LONGEST_CUT = 60, 2000
# No more than this of a value, or of what stands before a message, is looked at.
LONGEST_VALUE = 300
# Trying every template on a longer text would take too long, so a very short start is not sought at its end.
LONGEST_UNINDEXED = 20_000
NEARLY_ALL = 0.8
WHOLE_BONUS, CLASS_BONUS = 2, 2
# Less than any other difference, so that it only breaks ties.
TIE_PENALTY = 0.5
# Beside a code or a name, a message's weight is divided by this, so that it only breaks ties.
TIE_BREAK = 1000
# A text with this many letters for each one that fits goes on in words rather than values.
WORDY_RATIO = 1.5

LINES, LINE_LENGTH = 6, 400
STEM_LENGTH, LONGEST_UNSTEMMED = 6, 4
# A pair of words says little that its two words have not said.
WORD_WEIGHT, PAIR_WEIGHT = 100, 30
# A parser's usage line says about as much as two rare words.
USAGE_WEIGHT = 800
# How much of a name, or of a message, a line must share with it.
NAME_SHARE, MESSAGE_SHARE = 0.25, 0.15
# A message that was read from the source is the very wording, so a line must be most of it, or it most of the line.
REWORDED_SHARE, REWORDED_WORDS = 0.6, 3
# A few typed words are a search, and a longer text is a message.
SEARCH_WORDS, ENOUGH_SEARCH_WORDS = 6, 3
