"""Dependency trees: whether heads make one, and what several agree on."""

from collections.abc import Sequence
from operator import eq

from corpusforge.model.records import Token

type Tree = list[tuple[int, str]]
"""Each word's head and relation."""


def tree_of(words: Sequence[Token]) -> Tree | None:
    """None if they make none. Further roots, as tweets have, are joined to the first."""
    arcs = [(word.head, word.deprel) for word in words if word.head is not None and word.deprel]
    roots = [number for number, (head, _) in enumerate(arcs, 1) if head == 0]
    if len(arcs) < len(words) or not roots or not _is_forest([head for head, _ in arcs]):
        return None
    tree = [(head, "dep" if deprel == "root" else deprel) if head else (roots[0], "parataxis") for head, deprel in arcs]
    tree[roots[0] - 1] = 0, "root"
    return tree


def _is_forest(heads: Sequence[int]) -> bool:
    """Whether the heads lead from every word to 0."""
    rooted = {0}
    for number in range(1, len(heads) + 1):
        path = set()
        while number not in rooted:
            if number in path or number > len(heads):
                return False
            path.add(number)
            number = heads[number - 1]
        rooted |= path
    return True


def is_tree(words: Sequence[Token]) -> bool:
    """As it stands: with one root, which alone has the relation root."""
    return tree_of(words) == [(word.head, word.deprel) for word in words]


def mirrored(tree: Tree) -> Tree:
    """For the same words from last to first."""
    return [(head and len(tree) + 1 - head, deprel) for head, deprel in reversed(tree)]


def _commonest(arcs: Sequence[tuple[int, str]]) -> tuple[int, str]:
    if arcs.count(arcs[0]) == len(arcs):
        return arcs[0]
    heads = [head for head, _ in arcs]
    return max(arcs, key=lambda arc: (heads.count(arc[0]), arcs.count(arc)))


def voted(trees: Sequence[Tree]) -> Tree:
    """Each word's commonest arc; or, if those make no tree, the tree that is nearest to them."""
    arcs = list(map(_commonest, zip(*trees, strict=True)))
    heads = [head for head, _ in arcs]
    if heads.count(0) == 1 and _is_forest(heads):
        return arcs
    return max(trees, key=lambda tree: sum(map(eq, tree, arcs, strict=True)))
