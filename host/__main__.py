"""Where the `dmhost` process begins."""

import gc
import os


def main() -> None:
    # Most of a command's time goes on imports, which make many objects and almost no garbage.
    gc.set_threshold(150_000, 5, 5)
    # Pydantic would search every installed package for plug-ins of its own.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from host.cli import app

    try:
        app.main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
