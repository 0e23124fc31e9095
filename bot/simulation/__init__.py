"""`bogey simulate`: a scenario or a war played many times by the computer, on the engine alone."""
