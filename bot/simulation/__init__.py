"""`bogey simulate`: a scenario played many times by the computer, on the engine alone."""
