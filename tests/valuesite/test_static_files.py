"""The visitor's scripts and styles lose their comments and spaces, and nothing else."""

import pytest
from django.conf import settings

from valuesite.static_files import as_served

STATIC = settings.STATICFILES_DIRS[0]
MINIFIED = [
    path.relative_to(STATIC).as_posix()
    for path in sorted([*STATIC.glob("quiz/*"), *STATIC.glob("site/*")])
    if path.suffix in (".js", ".css")
]


@pytest.mark.parametrize(
    "literal",
    [
        "`a  ${x?`b  // c ${`/* d */  ${x}`}`:x.y}\n   e`",
        "`é\n  // not a comment\n  /** nor this */ ${x}`",
        r"/[/*]  \/\/ x/.test(x)",
        "`</script>  <b>${x}`",
    ],
)
def test_what_looks_like_a_comment_or_a_space_in_a_literal_stays(literal):
    source = f"// é, gone\n/** @param x gone */\nexport const f = (x) => {literal};\n"
    served = as_served("quiz/any.js", source.encode()).decode()
    assert literal in served
    assert "gone" not in served


@pytest.mark.parametrize("name", MINIFIED)
def test_every_file_is_minified(name):
    """The minifier hands back, unchanged, what it cannot parse."""
    served = as_served(name, (STATIC / name).read_bytes())
    assert served and b"\n  " not in served and b"/**" not in served
    assert not served.startswith(b"<")


def test_the_hint_to_compile_at_once_stays_on_the_first_line():
    served = as_served("quiz/ranges.js", (STATIC / "quiz/ranges.js").read_bytes())
    assert served.startswith(b"//# allFunctionsCalledOnLoad\n")


@pytest.mark.parametrize("name", ["measurements/any.js", "site/preview.png"])
def test_other_files_are_served_as_they_are(name):
    assert as_served(name, b"// a  b\n") == b"// a  b\n"
