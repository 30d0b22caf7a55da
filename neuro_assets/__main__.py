"""`python -m neuro_assets` runs the command line."""

from neuro_assets.cli.main import main

if __name__ == "__main__":
    main()
