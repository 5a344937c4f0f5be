"""Where the `dmhost` process begins."""

import gc
import os
import sys


def main() -> None:
    # Most of a command's time goes on imports, which make many objects and almost no garbage. So does `submit`.
    gc.set_threshold(0 if sys.argv[1:2] == ["submit"] else 150_000, 5, 5)
    # Pydantic would search every installed package for plug-ins of its own.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from host.cli import app

    try:
        app.main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
