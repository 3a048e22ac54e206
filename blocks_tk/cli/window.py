"""The commands that open the window."""

from argparse import Namespace

from blocks_tk.i18n import Message, Refusal


def show(args: Namespace) -> int:
    try:
        return _self_test(args) if args.self_test else _launch(args)
    except ImportError as error:
        if "tkinter" not in f"{error.name} {error}":
            raise
        message = Message(
            "The window needs tkinter, which this Python lacks. Install python3-tk (Debian, "
            "Ubuntu), python3-tkinter (Fedora), tk (Arch) or python-tk (Homebrew), "
            "or use the Python from python.org."
        )
        raise Refusal(message) from None


def _self_test(args: Namespace) -> int:
    from blocks_tk.controller import selftest

    return selftest.run(args.lang)


def _launch(args: Namespace) -> int:
    source = None
    if args.command == "open":
        from blocks_tk.cli.sources import read_source

        source = read_source(args.source)
    from blocks_tk.controller import launch

    return launch.run(
        args.data_dir,
        language=args.lang,
        mode=args.mode,
        seed=args.seed,
        resume=args.resume,
        source=source,
    )
