"""Cases that no single run can judge, because their answers are random or they are conversations.

Such a case is *played*: the program is run as often as it takes, and the case gets one verdict.
"""
