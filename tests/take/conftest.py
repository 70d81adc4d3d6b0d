from tests.support.recorded_takes import edited, logs

__all__ = ["edited", "logs"]
