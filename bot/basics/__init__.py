"""What every other package uses: errors, limits, names, text and logs."""
