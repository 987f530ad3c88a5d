"""What runs in a program's process, and the server that forks it.

Every import here is paid for at each fork or start, so these modules use no `typing`, `json`
or `re` at run time. None of them ever sees an expected answer.
"""
