"""The simulated server behind `serum demo`."""
