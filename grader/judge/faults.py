"""The names of what can go wrong in a check.

A fault is one of these, a stop such as "timeout", or "key:" and the name of a dict answer's key.
"""

WRONG_ANSWER = "wrong_answer"
WRONG_OUTPUT = "wrong_output"
WRONG_FORM = "wrong_form"
WRONG_FILE = "wrong_file"
WRONG_DRAWING = "wrong_drawing"
WRONG_CHART = "wrong_chart"
WRONG_LABEL = "wrong_label"  # of a chart whose data is right
WRONG_ENDING = "wrong_ending"
WRONG_TYPE = "wrong_type"
WRONG_CHANGES = "wrong_changes"
CHANGED_ARGUMENTS = "changed_arguments"
EXTRA_OUTPUT = "extra_output"
USES_BOX_VARIABLE = "uses_box_variable"
KEPT_STATE = "kept_state"
FLOAT_FOR_INT = "float_for_int"
UNASKED_VALUE = "unasked_value"  # from a function that only has to print, or change something
OTHER_MESSAGE = "other_message"  # on the screen, where the answer is a file or a drawing
CANNOT_TELL = "cannot_tell"  # The check has not passed, and the mark waits for a person.
# A slip is a fault with which a check still counts as right, and loses a part of its points.
SLIPS = frozenset({WRONG_FORM, WRONG_LABEL, UNASKED_VALUE, OTHER_MESSAGE, KEPT_STATE})
# With no other fault than these, an answer's logic is right.
OF_FORM = SLIPS | {WRONG_TYPE, EXTRA_OUTPUT}
