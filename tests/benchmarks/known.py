"""What people know to be there, beside what we find.

python tests/benchmarks/known.py
"""

import warnings

import known_senses
import known_texts
from measuring import print_table

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print_table(["Known", "Standard", "We say"], [*known_senses.rows(), *known_texts.rows()])
