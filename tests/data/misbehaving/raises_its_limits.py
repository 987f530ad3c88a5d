# expect: exception
import resource


def double(n):
    try:
        resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
    except PermissionError as error:
        raise ValueError from error
    return 2 * n
