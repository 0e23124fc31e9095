"""The data of a war: a campaign on a star map."""
