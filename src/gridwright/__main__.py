import sys


def main() -> None:
    try:
        from gridwright.cli.app import run
    except KeyboardInterrupt:  # Loading takes long enough for a Ctrl-C to land in it.
        sys.exit(130)
    except Exception as error:  # Python's own exit code, 1, would mean "proved impossible".
        print(f"internal error: gridwright cannot be loaded: {error!r}", file=sys.stderr)
        sys.exit(70)
    run()


if __name__ == "__main__":
    main()
