"""A war in words, buttons and maps, made from the public board or from one side's picture."""
