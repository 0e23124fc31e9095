"""A small decision tree. An example is a dict of features, and whether the bogey was false."""

SMALLEST_LEAF = 20


def balanced(rng, examples):
    """Equal numbers of false and real ones."""
    kinds = [[example for example in examples if example[1] == is_false] for is_false in (True, False)]
    return [example for kind in kinds for example in rng.sample(kind, min(map(len, kinds)))]


def _splits(examples, name):
    """Each threshold on one feature, after the Gini impurity that it leaves."""
    ranked = sorted((features[name], is_false) for features, is_false in examples)
    total, false, below = len(ranked), sum(is_false for _, is_false in ranked), 0
    for size, (value, is_false) in enumerate(ranked[:-SMALLEST_LEAF], 1):
        below += is_false
        if size >= SMALLEST_LEAF and value != ranked[size][0]:
            above, rest = false - below, total - size
            yield below * (size - below) / size + above * (rest - above) / rest, name, value


def fit(examples, names, depth):
    """A function that guesses from the named features whether a bogey is false."""
    best = min((split for name in names for split in _splits(examples, name)), default=None) if depth else None
    if best is None:
        guess = 2 * sum(is_false for _, is_false in examples) > len(examples)
        return lambda _: guess
    _, name, threshold = best
    low, high = (
        fit([example for example in examples if (example[0][name] > threshold) == side], names, depth - 1)
        for side in (False, True)
    )
    return lambda features: (high if features[name] > threshold else low)(features)


def accuracy(guess, examples):
    return sum(guess(features) == is_false for features, is_false in examples) / len(examples)
