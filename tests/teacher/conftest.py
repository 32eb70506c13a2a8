from tests.teacher.tiny import encoder, flights, teacher

__all__ = ["encoder", "flights", "teacher"]
