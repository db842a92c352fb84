from sources.conftest import read, save  # noqa: F401
