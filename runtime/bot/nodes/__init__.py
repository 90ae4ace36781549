"""The settings of each node type."""

from typing import Annotated, get_args

from pydantic import Field

from runtime.bot.nodes.base import BaseNode, LlmNode
from runtime.bot.nodes.control import BuiltinNode, CallNode, ConditionNode, JumpNode, ReaskNode
from runtime.bot.nodes.form import FormNode
from runtime.bot.nodes.handover import HandoverNode
from runtime.bot.nodes.http import HttpNode
from runtime.bot.nodes.knowledge import KnowledgeNode
from runtime.bot.nodes.talk import ResponseNode, WaitNode
from runtime.bot.nodes.work import ActionNode, ServerActionNode, SetNode

__all__ = [
    "NODE_TYPES",
    "ActionNode",
    "BaseNode",
    "BuiltinNode",
    "CallNode",
    "ConditionNode",
    "FormNode",
    "HandoverNode",
    "HttpNode",
    "JumpNode",
    "KnowledgeNode",
    "LlmNode",
    "Node",
    "ReaskNode",
    "ResponseNode",
    "ServerActionNode",
    "SetNode",
    "WaitNode",
]

_AnyNode = (
    ResponseNode
    | FormNode
    | KnowledgeNode
    | ActionNode
    | ServerActionNode
    | ConditionNode
    | SetNode
    | WaitNode
    | HttpNode
    | HandoverNode
    | CallNode
    | JumpNode
    | ReaskNode
    | BuiltinNode
)
Node = Annotated[_AnyNode, Field(discriminator="type")]
NODE_TYPES: dict[str, type[BaseNode]] = {
    get_args(kind.model_fields["type"].annotation)[0]: kind for kind in get_args(_AnyNode)
}
