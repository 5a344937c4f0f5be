"""Where the `dmhost` process begins."""

import gc


def main() -> None:
    # Most of a command's time goes on imports, which make many objects and almost no garbage.
    gc.set_threshold(150_000, 5, 5)
    from host.cli import app

    try:
        app.main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
