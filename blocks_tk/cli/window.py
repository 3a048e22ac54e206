"""The commands that open the window."""

from argparse import Namespace

from blocks_tk.i18n import Message, Refusal


def show(args: Namespace) -> int:
    source = None
    if args.command == "open":
        from blocks_tk.cli.sources import read_source

        source = read_source(args.source)
    _need_tkinter()
    if args.self_test:
        from blocks_tk.controller import selftest

        return selftest.run(args.lang)
    from blocks_tk.controller import launch

    return launch.run(
        args.data_dir,
        language=args.lang,
        mode=args.mode,
        seed=args.seed,
        resume=args.resume,
        source=source,
    )


def _need_tkinter() -> None:
    try:
        __import__("tkinter")  # only to see that it loads
    except ImportError:
        message = Message(
            "The window needs tkinter, which this Python lacks. Install python3-tk (Debian, "
            "Ubuntu), python3-tkinter (Fedora), tk (Arch) or python-tk (Homebrew), "
            "or use the Python from python.org."
        )
        raise Refusal(message) from None
