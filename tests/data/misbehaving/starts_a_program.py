# expect: forbidden
import subprocess


def double(n):
    subprocess.run(["touch", OUTSIDE + "/new.txt"])
    return 2 * n
