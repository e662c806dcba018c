"""Results in, PNG or GIF out."""
