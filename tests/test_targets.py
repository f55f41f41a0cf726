"""The accuracy that docs/figures.md reports, on the public data."""

import pytest
from accuracy import TARGETS
from helpers import shared


@pytest.mark.parametrize("job", TARGETS)
def test_accuracy_stays_above_its_floor(job):
    shared("data")
    assert [(what, figure) for what, figure, least in job() if figure < least] == []
