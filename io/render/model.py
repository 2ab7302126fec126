from gridwright.io.render.terminal import model_table

__all__ = ["model_table"]
