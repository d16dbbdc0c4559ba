"""`python -m dewe_core` is the `dewe` command."""

from dewe_core.cli import main

if __name__ == "__main__":
    main()
