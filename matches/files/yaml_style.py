"""When YAML is written without quotes, as a block or on one line.

`yaml_text` and the faster `entry_yaml` both follow this, so that they write the same bytes.
"""

import re

PLAIN = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[^\W\d_](?:[\w .,'/+-]*[\w.])?")
BLOCK = re.compile(r"(?:[!-~](?:[ -~]*[!-~])?\n){2,}")
BRIEF = 20
"""A list of numbers, or of texts shorter than this, stands on one line."""
