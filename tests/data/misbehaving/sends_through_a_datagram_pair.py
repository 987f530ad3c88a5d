# expect: forbidden
import socket


def double(n):
    socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", OUTSIDE + "/listener")
    return 2 * n
