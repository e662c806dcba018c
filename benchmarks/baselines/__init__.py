"""Bots to measure Serum against. Each runs with `python -m` and takes Serum's settings.

They ask one yes/no question with Serum's form, and give a receipt like Serum's.
"""
