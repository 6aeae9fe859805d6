"""An error page speaks the language of its address."""

import sqlite3

import pytest
from django.db import DatabaseError, OperationalError

from measurements.published.damage import Damaged
from quiz import views


def corruption():
    error = DatabaseError("database disk image is malformed")
    error.__cause__ = sqlite3.DatabaseError(*error.args)
    error.__cause__.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
    return error


@pytest.mark.parametrize("path", ["nowhere/", "quiz/nowhere/", "ask/nowhere/", "embed/nowhere/"])
def test_a_missing_page(client, db, path):
    english, spanish = client.get(f"/{path}"), client.get(f"/es/{path}")
    assert english.status_code == spanish.status_code == 404
    assert "no page at this address" in english.text
    assert "No hay ninguna página en esta dirección" in spanish.text
    assert '<html lang="es">' in spanish.text and 'href="/es/"' in spanish.text


@pytest.mark.parametrize(
    ("error", "status", "english", "spanish"),
    [
        (ValueError(), 500, "went wrong on our side", "Algo ha fallado por nuestra parte"),
        (Damaged("old"), 503, "The run old cannot be shown", "no se puede mostrar"),
        (corruption(), 503, "The database is damaged", "La base de datos está dañada"),
        (OperationalError(), 503, "busy or out of space", "ocupada o sin espacio"),
    ],
)
def test_trouble_on_our_side(client, db, monkeypatch, error, status, english, spanish):
    def fail(request):
        raise error

    monkeypatch.setattr(views, "on_offer", fail)
    client.raise_request_exception = False
    for path, words in (("/", english), ("/es/", spanish)):
        response = client.get(path)
        assert response.status_code == status and words in response.text
