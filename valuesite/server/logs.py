"""A result link's query string holds a visitor's answers, so no log line keeps one."""

import logging
import re

QUERY = re.compile(r"(?<=\S)\?[^\s\"']+")


class WithoutQueries(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return QUERY.sub("", super().format(record))
