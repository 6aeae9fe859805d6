"""One request to a model, and what its response says.

`services.resolve` names the gateway, `exchange.Connection` sends the request, `faults.judge`
decides whether to try again, and `responses.unpack` reads a stored response. `privacy` says what
of all this may be published.
"""
