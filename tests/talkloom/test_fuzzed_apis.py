"""No request that schemathesis makes from the OpenAPI descriptions, valid or not, gets a 5xx.

`FUZZ_EXAMPLES` sets how many it makes for each route. With `TALKLOOM_TEST_SERVICES`, the database is PostgreSQL.
"""

import os
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings

from tests.support.bots import bot_files, flow, form, form_validator, text
from tests.support.clients import Author, import_bot
from tests.support.product import Server
from tests.support.services import PROGRAMS, cluster_variables

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))
# These would call a host that the request names, or end the login or the bot that the others need.
LEFT_OUT = re.compile(r"^POST .*/webhooks$|/model/.*(test|models)$|/local-model/download|^DELETE .*/(session|\{bot\})$")
KNOWN = {"bot": "bot", "script": "check.py", "path": "flows/go.yaml", "name": "a.txt"}
FLOWS = {"go": flow(form({"day": "date"}, validator={"script": "check.py"}), text("{{ day }}"))}
BOT = bot_files(FLOWS, {"check.py": form_validator("return slots")}, fallback_flow="go", understanding="rules")


@pytest.fixture(scope="module")
def author(tmp_path_factory, request):
    services = [request.getfixturevalue(name) for name in ("postgres", "redis") if PROGRAMS]
    server = Server(tmp_path_factory.mktemp("server"), **cluster_variables(*services) if services else {})
    import_bot(server, "bot", BOT | {"knowledge/a.txt": "Tea is at five."}, "--deploy")
    yield Author(server)
    server.kill()


def faults_of(operation, url, headers):
    faults, sent = {}, []
    cases = operation.as_strategy() | operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(cases)
    def send(case):
        if len(sent) % 4 < 3:  # most requests are to get past the 404
            for part in (case.path_parameters, case.query, case.body):
                for key in KNOWN.keys() & (part if isinstance(part, dict) else ()):
                    part[key] = KNOWN[key] if key == "bot" or len(sent) % 2 else part[key]
        sent.append(response := case.call(base_url=url, headers=headers, timeout=60))
        if response.status_code >= 500:
            faults[operation.label] = case.as_curl_command()[:600]

    send()
    is_open = operation.label.endswith(("/session", "/setup", "/join", "/join/preview"))
    assert is_open or {response.status_code for response in sent} - {401, 403, 429}, f"{operation.label} is locked."
    return faults


@pytest.mark.parametrize("api", ["v1", "editor"])
def test_no_request_gets_a_server_error(author, api):
    cookies = author.session.cookies
    login = {"Cookie": "; ".join(map("=".join, cookies.items())), "X-CSRFToken": cookies["csrftoken"]}
    headers = login if api == "editor" else {"Authorization": f"Bearer {author.call('POST', '/keys')['key']}"}
    schema = schemathesis.openapi.from_url(f"{author.server.url}/api/{api}/openapi.json", headers=headers)
    operations = [found.ok() for found in schema.get_all_operations() if not LEFT_OUT.search(found.ok().label)]
    faults = {}
    for operation in operations:
        faults |= faults_of(operation, author.server.url, headers)
    assert operations
    assert faults == {}, "\n".join([*faults.values(), author.server.log[-4000:]])
