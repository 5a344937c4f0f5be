"""Where the `dmhost` process begins."""

import gc
import os
import sys


def main() -> None:
    # Most of a command's time goes on imports, which make many objects and almost no garbage. So the collector is
    # turned down before they begin, and off for `submit`, which ends soon after them.
    gc.set_threshold(0 if sys.argv[1:2] == ["submit"] else 150_000, 5, 5)
    # pydantic would otherwise search every installed package for plug-ins of its own.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        from host.cli import app

        app.main()
    except KeyboardInterrupt:
        # Ctrl-C during the imports, before the app can answer it.
        sys.exit(130)
    finally:
        # Spares the last collection, as the process ends.
        gc.freeze()


if __name__ == "__main__":
    main()
