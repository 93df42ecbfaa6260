from tests.web.venue.conftest import site

__all__ = ["site"]
