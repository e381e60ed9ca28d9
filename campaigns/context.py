from engine.actions.context import ActionContext

__all__ = ["ActionContext"]
