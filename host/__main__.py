"""Where the `dmhost` process begins."""

import gc
import sys
from importlib import import_module
from types import ModuleType


def main() -> None:
    # Most of a command's time goes on imports, which make many objects and almost no garbage. So does `submit`.
    gc.set_threshold(0 if sys.argv[1:2] == ["submit"] else 150_000, 5, 5)
    _give_pydantic_no_plugins()
    from host.cli import app

    try:
        app.main()
    finally:
        gc.freeze()


def _give_pydantic_no_plugins() -> None:
    """It would search every installed package for them. With its own switch off, it still loads the means to."""
    loader = ModuleType("pydantic.plugin._loader")

    def what_a_later_pydantic_needs(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        del sys.modules[loader.__name__]
        return getattr(import_module(loader.__name__), name)

    vars(loader).update(get_plugins=tuple, __getattr__=what_a_later_pydantic_needs)
    sys.modules[loader.__name__] = loader


if __name__ == "__main__":
    main()
