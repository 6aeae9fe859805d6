"""The site's name and look, as pages read them."""

from dataclasses import dataclass, field

from django.conf import settings
from django.utils import translation

from measurements.models import SOFTWARE, Branding


@dataclass(frozen=True)
class Brand:
    name: str = SOFTWARE
    # A WebP image that this site encoded.
    logo: bytes = b""
    accent: str = ""
    credit: str = ""
    # An email or web address.
    contact: str = ""
    # Those that may frame a quiz.
    origins: tuple[str, ...] = ()
    # A square PNG image that this site encoded, for the browser's tab.
    icon: bytes = b""
    # The front page's, by language.
    headlines: dict[str, str] = field(default_factory=dict, hash=False)

    @property
    def headline(self) -> str:
        """In the page's language, or else in the site's first. Empty if the editor wrote none."""
        in_first_language = self.headlines.get(settings.LANGUAGE_CODE, "")
        return self.headlines.get(translation.get_language() or "", in_first_language)

    @property
    def contact_url(self) -> str:
        is_web = self.contact.lower().startswith(("https://", "http://"))
        return self.contact if is_web else f"mailto:{self.contact}"


def read() -> Brand:
    row = Branding.objects.first()
    if row is None:
        return Brand()
    return Brand(
        name=row.name,
        logo=bytes(row.logo),
        accent=row.accent,
        credit=row.credit,
        contact=row.contact,
        origins=tuple(row.origins),
        icon=bytes(row.icon),
        headlines=row.headlines,
    )


def own_name() -> str:
    """Empty until an editor has named the site."""
    return Branding.objects.exclude(name=SOFTWARE).values_list("name", flat=True).first() or ""
