"""What the host runs: the connection to Discord, `bogey check` and `bogey erase`."""
