"""The simulated server, the demo and the sandbox."""
