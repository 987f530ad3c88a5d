"""Gives the reference and every student's program the same random numbers."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Seeds:
    def __init__(self) -> None:
        self.seeders: list[Callable[[int], None]] = []
        self.seeded_by_the_program: list[Callable[[int], None]] = []
        for name in ("random", "numpy.random"):
            if name in sys.modules:
                self._take_over(sys.modules[name])
        if random := sys.modules.get("random"):
            self._cover_new_generators(random)

    def _take_over(self, module: Any) -> None:
        real = module.seed

        def seed(*args: Any, **options: Any) -> None:
            # With no value it would draw from the system, and a score would vary.
            if any(value is not None for value in (*args, *options.values())):
                real(*args, **options)
                if real not in self.seeded_by_the_program:
                    self.seeded_by_the_program.append(real)

        module.seed = seed
        self.seeders.append(real)

    def _cover_new_generators(self, random: Any) -> None:
        """`Random()`, `secrets`, `uuid4` and numpy's `default_rng()` draw from the system too."""
        real, source = random.Random.seed, random.Random(0)
        self.seeders.append(source.seed)

        def seed(generator: Any, a: Any = None, version: int = 2) -> None:
            real(generator, source.getrandbits(64) if a is None else a, version)

        random.Random.seed = seed
        os.urandom = random._urandom = source.randbytes
        if bits := sys.modules.get("numpy.random.bit_generator"):
            vars(bits)["randbits"] = source.getrandbits

    def sow(self, seed: int) -> None:
        """A seed that the program has chosen since it was loaded stands, as in plain Python."""
        for seeder in self.seeders:
            if seeder not in self.seeded_by_the_program:
                seeder(seed % 2**32)
