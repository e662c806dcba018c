"""The evidence for the estimate, the verdict and the points. See docs/accuracy.md."""
