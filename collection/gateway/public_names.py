"""What may be published of a model's name, a host's name, a fingerprint or an id.

A server may call a model by its address: an ARN, a resource path, a URL or a file's path. Those
name an account or a person. So only a name of an ordinary shape is published as it stands.
"""

import re
from functools import lru_cache
from urllib.parse import unquote

from django.utils.crypto import salted_hmac

from collection.gateway.responses import storable

WITHHELD = "address withheld"
CODE_LENGTH = 10

# A router or a tool puts one word before a maker's name. These public catalogues put more.
CATALOGUES = ("@cf", "@hf", "workers-ai/@cf", "accounts/fireworks", "hf.co", "huggingface.co")
ROUTER = "|".join([r"[A-Za-z][\w-]*", *map(re.escape, CATALOGUES)])
WORDS = r"[^/\\:@]+"
# A maker's name has no dot but a version's, which tells it from a machine's name.
MAKER = r"[^/\\:@.]*(\.\d[^/\\:@.]*)?"
# As in `model:free`, `model-v2:0` and `model@20240620`.
MODEL = rf"{WORDS}(:{WORDS}){{0,2}}(@[\w-]+)?"
ORDINARY = re.compile(rf"(({ROUTER})/)?({MAKER}/)?{MODEL}|publishers/{MAKER}/models/{MODEL}")

WEIGHTS = r"[\w.+-]+\.(gguf|ggml|bin|safetensors|onnx|llamafile)"
WEIGHTS_IN_A_FOLDER = re.compile(rf".*[/\\]{WEIGHTS}", re.I)
# The places where an address names the model itself.
OWN_NAMES = (
    re.compile(rf"[/\\](?P<name>{WEIGHTS})$", re.I),
    re.compile(
        r"[/\\:](models|foundation-model|inference-profile)[/\\]([\w-]+[/\\])?"
        r"(?P<name>[a-z][\w.+-]*(:\d+)?)[/\\]?$",
        re.I,
    ),
    re.compile(r"^(?P<name>ft:[\w.-]+):"),
)


@lru_cache(1024)  # a run repeats a few names in every record
def public_name(name: str) -> str:
    """Gives the same again when applied to what it published."""
    if _is_ordinary(name):
        return name

    for pattern in OWN_NAMES:
        if found := pattern.search(name):
            return f"{found['name'][:100]} ({_withheld(name)})"
    return _withheld(name)


def public_host(host: str) -> str:
    """A provider may be called Z.AI, but a name with more dots is a machine's."""
    return _withheld(host) if host.count(".") > 1 else public_name(host)


def _is_ordinary(name: str) -> bool:
    name = unquote(name)
    if WEIGHTS_IN_A_FOLDER.fullmatch(name):
        return False
    # No address holds an angle bracket, so the slashes on either side of one make no path.
    return all(ORDINARY.fullmatch(part) for part in re.split("[<>]", name) if part)


def _withheld(address: str) -> str:
    """The code keeps addresses apart. It is made with the site's key, so no guess can be tried."""
    code = salted_hmac("public names", storable(address), algorithm="sha256").hexdigest()
    return f"{WITHHELD} {code[:CODE_LENGTH]}"
