"""The flags that say who made a run, and under what licence."""

from argparse import ArgumentParser

from collection.inputs import licences


def add_credit_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--maker", metavar="NAME", help="who made it (default: the site's name)")
    parser.add_argument(
        "--licence",
        metavar="NAME",
        help=f"for your own part, one of: {licences.listed(licences.LICENCES)}",
    )
