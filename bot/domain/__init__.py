"""Plain dataclasses, limits, errors and parsers for typed input."""
