# expect: passed
import threading


def double(n):
    worker = threading.Thread(target=len, args=("",))
    worker.start()
    worker.join()
    return 2 * n
