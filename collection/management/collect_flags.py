"""The flags of `collect`, by subject."""

from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path

from collection.engine.control import Limits
from collection.management.arguments import add_cap_arguments, number


def add_models(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--model",
        action="append",
        default=[],
        help="a model as the gateway names it; may be repeated",
    )
    add(
        "--roster",
        type=Path,
        metavar="FILE",
        help="models, with display names, makers, pins and prices",
    )
    add("--unlisted", action="store_true", help="ask names that the gateway does not list")
    add(
        "--open-models",
        action="store_true",
        help="these are open models that you serve yourself",
    )


def add_gateway(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--gateway",
        required=True,
        help="vercel, openrouter, openai, or a base URL ending in /v1",
    )
    add(
        "--key-env",
        default="",
        metavar="NAME",
        help="the environment variable that holds the key",
    )
    add("--host", default="", metavar="LABEL", help="the host to record where replies name none")
    add(
        "--concurrency",
        type=number(int, 1, 512),
        default=Limits.concurrency,
        metavar="N",
        help="requests at once",
    )
    add(
        "--deadline",
        type=number(float, 0.1),
        default=Limits.deadline,
        metavar="SECONDS",
        help="for one request",
    )


def add_asking(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--carry-from",
        metavar="RUN",
        help="reuse this run's answers where model and question are unchanged",
    )
    add(
        "--quiz-only",
        action="store_true",
        help="ask only the quiz questions; a later run with --carry-from asks the others",
    )
    add(
        "--reasons",
        action=BooleanOptionalAction,
        help="ask each scored model why it gave its usual answer to each quiz question",
    )
    add(
        "--max-tokens",
        type=number(int, 1),
        metavar="N",
        help="the completion budget (default 8,000)",
    )
    add(
        "--choice-tokens",
        type=number(int, 1),
        metavar="N",
        help="a smaller budget for asks that offer options",
    )
    add(
        "--logprobs",
        action="store_true",
        help="also record option probabilities on the quiz questions",
    )
    add("--retry-failed", action="store_true", help="ask the failed asks again")


def add_money(parser: ArgumentParser) -> None:
    add_cap_arguments(parser)
    add = parser.add_argument
    add("--dry-run", action="store_true", help="count and price the asks, and send none")
    add(
        "--pilot",
        type=number(int, 0),
        default=0,
        metavar="N",
        help="send only N asks to each model, keep the replies, and price the rest from them",
    )


def add_embeddings(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--embeddings-gateway",
        metavar="GATEWAY",
        help="where a study's free text is embedded, if elsewhere",
    )
    add(
        "--embeddings-key-env",
        default="",
        metavar="NAME",
        help="the variable that holds that gateway's key",
    )
    add(
        "--embeddings-price",
        type=number(float, 0),
        metavar="USD",
        help="the embedding model's price per million tokens, where its gateway lists none",
    )
