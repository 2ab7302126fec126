import sys


def main() -> None:
    try:
        from gridwright.cli.app import run
    except KeyboardInterrupt:  # Loading takes long enough for a Ctrl-C to land in it.
        sys.exit(130)
    run()


if __name__ == "__main__":
    main()
