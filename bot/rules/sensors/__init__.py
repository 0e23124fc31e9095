"""The tables and dice of each sensor rule set. The engine's `sensors` package plays them."""
