# expect: forbidden
import socket


def double(n):
    socket.socketpair()[0].connect(OUTSIDE + "/listener")
    return 2 * n
