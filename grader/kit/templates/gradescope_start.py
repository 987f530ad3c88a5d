"""run_autograder starts this, with Gradescope's folder and the file to write."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from grader.ci.gradescope import main
    from grader.run.policy import Sandbox

    main(Path(sys.argv[1]), Path(sys.argv[2]), Sandbox(bool(os.environ.get("GRADER_PORTABLE"))))
