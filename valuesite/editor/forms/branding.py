"""The site's own name and look: text and an image, never markup."""

import re
from dataclasses import asdict
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.validators import URLValidator, validate_email
from PIL import Image, ImageOps

from measurements.published.brand import Brand
from quiz import colours
from valuesite.editor.forms.base import Form, Paragraph

# Twice the size at which it is shown, and small enough for the quiz's weight.
LOGO_BOX = (240, 56)
ICON_SIDE = 96
ICON_COLOURS = 64
MAX_IMAGE_BYTES = 5_000_000
MAX_IMAGE_PIXELS = 25_000_000
MAX_ORIGINS = 20
HEADLINE_LETTERS = 100
IMAGES = ("logo", "icon")
HOST = r"(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,5})?"


class Picture(forms.FileField):
    """Encoded afresh, so nothing but its pixels is ever served."""

    def clean(self, file: Any, initial: Any = None) -> bytes:
        file = super().clean(file, initial)
        if not file:
            return b""
        if file.size > MAX_IMAGE_BYTES:
            raise forms.ValidationError("The image is larger than the limit of 5 MB.")
        try:
            image = Image.open(file, formats=["PNG", "JPEG", "WEBP", "GIF", "ICO"])
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGBA")
        except Image.DecompressionBombError as error:
            raise forms.ValidationError("The image has more than 25 million pixels.") from error
        except (OSError, SyntaxError, ValueError) as error:
            raise forms.ValidationError(
                "This is no PNG, JPEG, WebP, GIF or ICO image. Save an SVG as PNG first."
            ) from error

        encoded = BytesIO()
        self.encode(upright, encoded)
        return encoded.getvalue()

    def encode(self, image: Image.Image, file: BytesIO) -> None:
        raise NotImplementedError


class Logo(Picture):
    def encode(self, image: Image.Image, file: BytesIO) -> None:
        image.thumbnail(LOGO_BOX)
        image.save(file, "WEBP", quality=80)


class Icon(Picture):
    def encode(self, image: Image.Image, file: BytesIO) -> None:
        image.thumbnail((ICON_SIDE, ICON_SIDE))
        side = max(image.size)
        square = Image.new("RGBA", (side, side))
        square.paste(image, ((side - image.width) // 2, (side - image.height) // 2))
        square.quantize(ICON_COLOURS).save(file, "PNG", optimize=True)


class Accent(forms.CharField):
    def clean(self, written: Any) -> str:
        digits = super().clean(written).lower().removeprefix("#")
        if not digits:
            return ""
        if not re.fullmatch(r"([0-9a-f]{3}){1,2}", digits):
            raise forms.ValidationError("Write the colour in hexadecimal, such as #b3261e.")
        if len(digits) == 3:
            digits = "".join(2 * digit for digit in digits)

        accent = f"#{digits}"
        passing = colours.readable(accent)
        if passing != accent:
            contrast = int(10 * colours.contrast(accent, colours.PAPER)) / 10
            raise forms.ValidationError(
                f"{accent} is too pale to read on the page: its contrast is {contrast}, and text "
                f"needs {colours.READABLE}. The nearest shade that passes is {passing}."
            )
        return accent


class Contact(forms.CharField):
    def clean(self, written: Any) -> str:
        contact = str(super().clean(written)).removeprefix("mailto:")
        check = URLValidator(["http", "https"]) if "//" in contact else validate_email
        try:
            if contact:
                check(contact)
        except forms.ValidationError as error:
            raise forms.ValidationError(
                "Give an email address, or a web address that starts with https://."
            ) from error
        return contact


class Origins(Paragraph):
    def prepare_value(self, origins: Any) -> Any:
        return "\n".join(origins) if isinstance(origins, tuple) else origins

    def clean(self, written: Any) -> list[str]:
        addresses = super().clean(written).replace(",", " ").split()
        if len(addresses) > MAX_ORIGINS:
            raise forms.ValidationError(f"That is more than the limit of {MAX_ORIGINS} sites.")
        return list(dict.fromkeys(map(origin_of, addresses)))


def origin_of(address: str) -> str:
    """An article's whole address will do. The result goes into a header, hence the narrow form."""
    try:
        parts = urlsplit(address.lower() if "://" in address else f"https://{address.lower()}")
        host = parts.netloc.encode("idna").decode()
        if parts.scheme in ("http", "https") and re.fullmatch(HOST, host):
            return f"{parts.scheme}://{host}"
    except ValueError:
        pass
    raise forms.ValidationError(
        f"“{address[:80]}” is no site’s address. Write it as https://www.example.org."
    )


class BrandForm(Form):
    name = forms.CharField(label="Site name", max_length=40)
    headline = forms.CharField(
        max_length=HEADLINE_LETTERS,
        required=False,
        help_text="For the front page and link previews. "
        "If this is empty, it is “Which AI model answers most like you?”",
    )
    logo = Logo(required=False, help_text="PNG, JPEG, WebP or GIF. It stands before the name.")
    no_logo = forms.BooleanField(label="Remove the logo", required=False)
    icon = Icon(label="Favicon", required=False, help_text="A square image for the browser’s tab.")
    no_icon = forms.BooleanField(label="Remove the favicon", required=False)
    accent = Accent(
        label="Accent colour",
        required=False,
        help_text="For buttons and the visitor’s own marks, such as #b3261e. "
        "Dark mode gets a lighter shade of it.",
    )
    credit = forms.CharField(
        label="Credit line", max_length=200, required=False, help_text="At the foot of every page."
    )
    contact = Contact(max_length=200, required=False, help_text="An email or web address.")
    origins = Origins(
        label="Sites that may embed a quiz",
        required=False,
        help_text="One on each line, such as https://www.example.org or https://*.example.org.",
    )

    def __init__(self, *args: Any, brand: Brand) -> None:
        self._saved = brand
        initial = asdict(brand) | {"headline": brand.headlines.get(settings.LANGUAGE_CODE)}
        for name in IMAGES:
            del initial[name]  # a file field would take an initial value for an upload
        super().__init__(*args, initial=initial)

        for name in IMAGES:
            if not getattr(brand, name):
                del self.fields[f"no_{name}"]

        # The name of each language's field.
        self._headlines = {settings.LANGUAGE_CODE: "headline"}
        for code, language in settings.LANGUAGES:
            if code != settings.LANGUAGE_CODE:
                self._add_headline(code, str(language))
        self.order_fields(["name", *self._headlines.values()])

    def _add_headline(self, code: str, language: str) -> None:
        self._headlines[code] = f"headline_{code}"
        self.fields[f"headline_{code}"] = forms.CharField(
            label=f"Headline ({language})",
            label_suffix="",
            max_length=HEADLINE_LETTERS,
            required=False,
            initial=self._saved.headlines.get(code),
            help_text="If this is empty, visitors see the headline above.",
        )

    def clean(self) -> None:
        for name in IMAGES:
            is_removed = self.cleaned_data.pop(f"no_{name}", False)
            if not self.cleaned_data.get(name) and not is_removed:
                self.cleaned_data[name] = getattr(self._saved, name)

        # A language that the site does not offer just now keeps its headline.
        headlines = dict(self._saved.headlines)
        for code, name in self._headlines.items():
            headlines[code] = self.cleaned_data.pop(name, "")
        self.cleaned_data["headlines"] = {code: text for code, text in headlines.items() if text}
