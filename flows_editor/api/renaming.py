"""Renaming something along with all that refers to it."""

from django.http import HttpRequest
from ninja import Router

from flows_editor.api.bots import existing_draft
from flows_editor.renaming.following import consequences
from flows_editor.renaming.results import Consequences, Renaming
from runtime.bot.documents import is_test
from runtime.testing.document import read_document
from talkloom.teams.guards import Needs

router = Router(tags=["renaming"], auth=Needs("author"))


@router.post("/bots/{bot}/draft/renamings", response=Consequences)
def follow_renaming(request: HttpRequest, bot: str, renaming: Renaming) -> Consequences:
    """What must change in the saved draft, which has the new name already. It stores nothing."""
    draft = existing_draft(bot)
    tests = {path: read_document(path, text) for path, text in draft.files.items() if is_test(path)}
    return consequences(draft.parsed(), tests, renaming)
