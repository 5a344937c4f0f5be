"""Which texts are written bare, as blocks or on one line. Both YAML writers follow it, to the same bytes."""

import re

PLAIN = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[^\W\d_](?:[\w .,'/+-]*[\w.])?")
BLOCK = re.compile(r"(?:[!-~](?:[ -~]*[!-~])?\n){2,}")
BRIEF = 20
"""A list of numbers, or of texts shorter than this, stands on one line."""
