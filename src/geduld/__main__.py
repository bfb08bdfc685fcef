"""`python -m geduld`."""

from geduld.cli import main

if __name__ == "__main__":
    main()
