"""The folder that an export is written into."""

from pathlib import Path

from collection.errors import Problem


class Output:
    def __init__(self, root: Path) -> None:
        self.root = root
        # Of each file, by its name from the root.
        self.sizes: dict[str, int] = {}

    def write(self, path: str, content: bytes) -> None:
        """`path` is an address on the site."""
        name = path.removeprefix("/")
        if path.endswith("/"):
            name += "index.html"
        if {"", ".", ".."} & set(name.split("/")):
            raise Problem(f"The address {path} cannot be a file's name.")

        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        self.sizes[name] = len(content)

    def holds(self, path: str) -> bool:
        return path.removeprefix("/") in self.sizes
