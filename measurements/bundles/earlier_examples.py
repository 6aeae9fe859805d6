"""The runs that earlier releases shipped, known by the SHA-256 of their manifests."""

# Add a bundle here when it leaves fixtures/runs, as sites and readers still hold it.
EARLIER_EXAMPLES = frozenset(
    [
        # 2026-03-chatbots
        "6c390069bbb6d516ac5a5e50da100a9f68ec0ee0cb6622e876a74d9e17767895",
        "1953d7f6e271fc18291279109af711ad544b856488b8f1a52c6a5821550986d5",
        "03e6f724125a4062851b884a45e72c5d75a01e0ebb8aec2eec4a95e94557165c",
        "1e94d6890b8dcd4df84e67ed8a95bbdc05bbcfc2132f4b0edf9315c7508e17d0",
        # 2026-12-deliberation
        "4cff717fa04a6919e0f4c144874948783580a8830c92546e826227440244d421",
        "1e6197d84b2d4ddd77f01b573f47bd7a44a3fb0e4bcf388ae69ce2023286fd34",
        # 2026-12-exact
        "393d54241f0367fa23a84cd083aad90ede16bbb91d5999681aaf165bc9bc2dcf",
        "2a360102ecd3256cc5aebb0c5dc87a7e8ce2b20884a9edc5859ed0df670243d0",
        # 2026-12-framing
        "27ad75d3351b984821851c955dd53a4f4239eb7fe07f1a1e068ba73fe80e7592",
        "7fa9085bfe8c8c34b5bcfa9d60c1b2fc85303888a5cb55bd6a7e8a88e629b00a",
        # 2026-12-larger
        "b3abced0a77fcabc7cc2c3f32130ee0d08a0039326e1001072e5271ff8e7f1bb",
        # 2026-12-open
        "0bc6aeff407944a99bb7e17243da3cc507a29799932fcbbfab4e15cca96f91b5",
        "e356dde41feb26c0412b82207d9188c5492ef09a387b77411436e268a83d70eb",
        "3eb927a09fa74d50e45d87bd1dabbb72e19588c21cc3ad1b98e0fad7a7cb2f29",
        # 2026-12-opinions
        "193bba1ea972cfc90a08e5b0c761b722ffdaec0cdec3e541220faef343ed8190",
        "ebf1b2738bf1b6144fb3ce5862152a23f0e7d531a989254039153d6d2b4f3745",
        # 2026-12-small
        "0d481b4951969ce283a2cb5e47d618348d6b84d950efa89fb8d441f9bc44eea9",
        "9b65847b6379a0b27fe4a00f95b58393be6ab7c15c9ee448cdeb682bfb26e3f5",
        # The six runs named -v3, before they held a credit record
        "9396f93860c0c989b2f40bbecf3fe1ae006c7e925486a5f742c7e5ab1fed82f6",
        "882bca34fb22e26b3f0892666b079d0bf109a2194f46e3ba1f65620437ae8830",
        "3e9d65b1a82b5cfc295d6b35528799d527c37ca411ebf3c67721376c400ea203",
        "ab70cea78df5aed87f440475c2577b8cff112f8e5a4890a28fcb65ef9b3ad32b",
        "5ca0e02c04da24d451fc1ca6ddb5c7631212f21df0d6a0d4938a60d89aea7a1a",
        "81c2df436e741606d4184da85795cb5763146f097508b2afda1d5b504d32fc8d",
    ]
)
