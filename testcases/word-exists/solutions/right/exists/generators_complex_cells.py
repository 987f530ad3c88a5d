def exists(b, w):
    cells = {complex(x, y): ch for y, row in enumerate(b) for x, ch in enumerate(row)}

    def paths(sofar, options):
        if len(sofar) == len(w):
            yield sofar
            return
        for z in options:
            if cells.get(z) == w[len(sofar)] and z not in sofar:
                yield from paths((*sofar, z), (z + 1, z - 1, z + 1j, z - 1j))

    return next(paths((), cells), None) is not None
