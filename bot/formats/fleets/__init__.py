"""Fleet files of every format."""
