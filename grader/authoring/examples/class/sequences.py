from collections.abc import Iterator
from random import Random


def sequences(rng: Random) -> Iterator[dict[str, list[str]]]:
    for _ in range(40):
        steps = [f"tank = Tank({rng.randint(1, 6)})"]
        for _ in range(rng.randint(1, 5)):
            steps += [f"tank.{rng.choice(['fill', 'drain'])}({rng.randint(1, 4)})", "tank.litres"]
        yield {"steps": [*steps, "str(tank)"]}
