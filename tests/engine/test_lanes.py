"""The choice of a vector's width, and masks whose top bit is set."""

import subprocess
import sys

import pytest

from optimal.base.native import cache
from optimal.engine.runtime import lanes
from optimal.engine.runtime.jit import kernel
from optimal.engine.runtime.pointers import lowest_bit, without_lowest


@pytest.mark.parametrize(("features", "width"), [("", 32), ("+avx2,-avx512bw", 32), ("+avx2,+avx512bw", 64)])
def test_only_a_processor_with_wide_vectors_gets_64_lanes(monkeypatch, features, width):
    monkeypatch.delenv("OPTIMAL_LANES", raising=False)
    monkeypatch.setattr(lanes, "processor", lambda: ("any", features))
    assert lanes.choose_lanes() == width


@pytest.mark.parametrize("width", [16, 32, 64])
def test_the_variable_overrides_the_choice(monkeypatch, width):
    monkeypatch.setenv("OPTIMAL_LANES", f"{width} ")
    assert lanes.choose_lanes() == width


def test_a_system_that_lists_no_features_goes_by_the_name_of_its_processor(monkeypatch):
    def refuse():
        raise RuntimeError

    monkeypatch.setattr(cache.llvm, "get_host_cpu_features", refuse)
    assert cache.processor.__wrapped__() == (cache.llvm.get_host_cpu_name(), "")


def test_another_width_is_refused_in_one_line(monkeypatch):
    monkeypatch.setenv("OPTIMAL_LANES", "48")
    done = subprocess.run([sys.executable, "-m", "optimal", "solve"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "OPTIMAL_LANES holds '48'. Write 16, 32 or 64" in done.stderr


@kernel
def sum_of_places(mask):
    total = 0
    while mask:
        total, mask = total + lowest_bit(mask), without_lowest(mask)
    return total


@pytest.mark.parametrize(("mask", "total"), [(-(2**63), 63), (-1, sum(range(64))), (0b1010, 4)])
def test_every_bit_of_a_mask_is_visited(mask, total):
    assert sum_of_places(mask) == total
