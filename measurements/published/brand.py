"""The site's name and look, as pages read them."""

from dataclasses import dataclass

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

    @property
    def contact_url(self) -> str:
        is_web = self.contact.lower().startswith(("https://", "http://"))
        return self.contact if is_web else f"mailto:{self.contact}"


def read() -> Brand:
    row = Branding.objects.first()
    if row is None:
        return Brand()
    return Brand(row.name, bytes(row.logo), row.accent, row.credit, row.contact, tuple(row.origins))


def own_name() -> str:
    """Empty until an editor has named the site."""
    return Branding.objects.exclude(name=SOFTWARE).values_list("name", flat=True).first() or ""
