"""Train, dev and test sets."""

from corpusforge.model.options import SplitOptions
from corpusforge.support.digests import fraction


def split_of(group: object, options: SplitOptions) -> str:
    """The hash has no key, so that whoever builds from the same sources gets the same sets.

    Where the group is a masked name, its set tells about one bit of it for each seed: too little to work it back.
    """
    place = fraction(options.seed, group)
    return "test" if place < options.test else "dev" if place < options.test + options.dev else "train"
