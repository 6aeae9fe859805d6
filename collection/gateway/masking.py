"""Hides account ids and addresses in a server's own words."""

import re

ACCOUNT_ID = r"\b(?:org|proj|user|wrkspc|acct|team|cus|key|sk)[-_](?=[\w-]{0,80}[\dA-Z])[\w*-]{8,}"
PRIVATE = re.compile(
    "|".join(
        [
            ACCOUNT_ID,
            r"\b[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\b|\b[\da-f]{24,}\b",
            # Whatever is named as an account, or as the host that could not be reached.
            r"(?i:(?:organi[sz]ation|project|account|workspace|team|user|consumer)"
            r"(?:[ _]?(?:id|number|name))?(?:[:=] ?['\"`]?| ['\"`]| (?=[\w-]{0,40}\d)))[\w.:-]+",
            r"(?<=connect to host )\S+",
            r"\bhttps?://[^\s\"'<>]+|\b[\w.+-]{1,64}@[\w-]+\.[\w.-]+",
            r"\b\d{1,3}(?:\.\d{1,3}){3}\b",
        ]
    )
)


def masked(message: str) -> str:
    return PRIVATE.sub("[private]", message)
