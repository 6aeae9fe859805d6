"""What an editor should know before publishing. Tables in, findings out, and no Django.

`views.publishing.review` calls each module.
"""
