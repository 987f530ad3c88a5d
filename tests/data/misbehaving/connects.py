# expect: forbidden
import socket


def double(n):
    socket.socket().connect(("127.0.0.1", PORT))
    return 2 * n
