import unittest

from gradescope_utils.autograder_utils.decorators import partial_credit, visibility, weight
from initials import initials


class TestInitials(unittest.TestCase):
    @weight(4)
    def test_two_words(self):
        self.assertEqual(initials("Mary Ann"), "M.A.")

    @partial_credit(2)
    def test_small_letters(self, set_score=None):
        pairs = [("mary", "M."), ("mary ann", "M.A.")]
        set_score(sum(initials(name) == letters for name, letters in pairs))

    # This one is in no kit, and a student sees only whether it passed.
    @weight(4)
    @visibility("after_due_date")
    def test_more_spaces(self):
        self.assertEqual(initials("  Jo   Bo "), "J.B.")
