from ._command import Command


class ReadingFlags(Command):
    """For a command that reads data as it is, and neither samples nor augments it."""

    left_out: tuple[str, ...] = (
        *("train_fraction", "augmentation", "extra"),
        *("bot", "seed", "parser", "num_proc"),
    )
