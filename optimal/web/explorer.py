"""The routes for trees: one node at a time, the whole file, and removal."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse, Response

from optimal.api.exploring import TreeNode, explore
from optimal.web import shelf
from optimal.web.guard import RefusalError
from optimal.web.schemas import FileQuery, GameQuery, TreeQuery
from optimal.web.service import Shared

router = APIRouter(prefix="/api")


@router.post("/tree", response_model=TreeNode, summary="One node of a game's tree")
def tree_at(query: TreeQuery, service: Shared) -> JSONResponse:
    """The node after `history`, or where `answer` is won. /api/catalog lists the games that have a tree."""
    return JSONResponse(explore(service.library.tree(query.choice), query.history, query.answer).to_dict())


@router.get("/trees/file", summary="Download a game's tree", response_class=Response)
def download_tree(query: Annotated[FileQuery, Query()], service: Shared) -> Response:
    tree = service.library.tree(query.choice)
    if query.format == "html":
        return Response(tree.export("html"), media_type="application/octet-stream")
    with TemporaryDirectory() as folder:
        tree.save(file := Path(folder, "tree.parquet"))
        return Response(file.read_bytes(), media_type="application/vnd.apache.parquet")


@router.post("/trees/remove", status_code=204, summary="Remove a tree that was solved here")
def remove_tree(query: GameQuery, service: Shared) -> None:
    if not (folder := service.library.folder(query.choice)).is_dir():
        raise RefusalError(404, "No tree was solved here for this game.")
    shelf.remove(folder)


@router.post("/trees/restore", status_code=204, summary="Undo the removal of a tree")
def restore_tree(query: GameQuery, service: Shared) -> None:
    shelf.restore(service.library.folder(query.choice))
