"""The framing study: does a stance survive another way of asking?"""
