"""Decks of questions: a moderator's file, or one that ships with Serum.

A file becomes a `Sheet` of cells once. A `Reading` says what its columns are: it starts as a
guess, and the moderator corrects it. Together they give a `Draft`, the same one every time. A draft
holds either questions or a `Doubt`, so a deck cannot start until its doubts are settled.
"""
