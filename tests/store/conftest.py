from tests.host.conftest import bogey

__all__ = ["bogey"]
