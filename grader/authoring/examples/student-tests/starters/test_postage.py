from postage import postage


def test_a_letter():
    pass
