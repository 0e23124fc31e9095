"""`bogey sandbox`: the simulated server as a local web page."""
