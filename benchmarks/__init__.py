"""Speed against a baseline in the same run. Run them with `scripts/bench`; they are not tests."""
