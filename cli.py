"""`python cli.py ...` is the `thesaurus` command, run from this checkout."""

from pathlib import Path

import thesaurus

# In a checkout, importers/ and schema/ lie beside the package that they are installed into.
thesaurus.__path__.append(str(Path(__file__).parent))

if __name__ == "__main__":
    from thesaurus.commands import main

    main()
