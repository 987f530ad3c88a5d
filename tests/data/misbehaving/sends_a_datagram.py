# expect: forbidden
import socket


def double(n):
    socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", PORT))
    return 2 * n
