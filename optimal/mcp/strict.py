"""A server that refuses an unknown argument. The SDK would drop it, and answer a question that was not asked."""

from difflib import get_close_matches
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from optimal.base.files import quote

# Names that a client may use for one another, since the tools and the game have them all.
_ALIKE = (
    ("history", "guesses", "guess", "rows", "word"),
    ("mode", "hard", "hard_mode"),
    ("language", "words", "lang"),
)


class StrictServer(MCPServer[None]):
    async def list_tools(self) -> Any:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema["additionalProperties"] = False
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for tool in await self.list_tools():
            known = list(tool.input_schema.get("properties", ()))
            if tool.name == name and (unknown := [key for key in arguments if key not in known]):
                raise ToolError(f"{name} has no argument {quote(unknown[0])}. {_hint(unknown[0], known)}")
        return await super().call_tool(name, arguments, context)


def _hint(wrong: str, known: list[str]) -> str:
    alike = [name for names in _ALIKE if wrong in names for name in names if name in known]
    guess = "".join(f"Did you mean {name}? " for name in (alike or get_close_matches(wrong, known))[:1])
    return f"{guess}It takes {', '.join(known) or 'no arguments'}."
