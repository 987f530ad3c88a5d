"""How much intake reads. docs/downloads.md states the same figures."""

MB = 2**20

# Past these, the whole source is refused.
SOURCE_ENTRIES = 200_000
SOURCE_UNPACKED_BYTES = 20 * 1024 * MB

# Past these, only the student concerned needs a person.
STUDENT_FILES = 2_000
STUDENT_READ_BYTES = 300 * MB
STUDENT_CODE_BYTES = 10 * MB
PROGRAM_BYTES = 1 * MB
NOTEBOOK_BYTES = 30 * MB
INNER_ZIP_BYTES = 100 * MB
INNER_ZIP_ENTRIES = 50_000
ZIP_NESTING = 3
FOLDER_DEPTH = 30

# Past these, a program is not offered to the instructor, who can still pick it by its name.
CANDIDATES = 6
UNMATCHED = 6

# Past these, a data file is not laid beside the program.
DATA_FILES = 100
DATA_BYTES = 10 * MB
UNNAMED_DATA_BYTES = MB // 4
