"""What members do with one question: ask, answer, manage, resolve and view it."""
