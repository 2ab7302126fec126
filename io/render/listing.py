from gridwright.io.render.terminal import listing

__all__ = ["listing"]
