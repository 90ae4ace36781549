import os

from django.core.asgi import get_asgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "talkloom.settings"
django_application = get_asgi_application()  # loads the apps, which the imports below need

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import re_path

from flows_editor.dev_chat import DevChat
from runtime.completions.route import with_completions
from runtime.conversations.api.direct_route import with_direct_route
from runtime.widget.route import with_widget
from talkloom.accounts.language import sockets_in_authors_language
from talkloom.accounts.rate_limit import client_of, over_limit, rate_limited
from talkloom.accounts.sockets import same_origin_only
from talkloom.editor_requests import with_editor_requests
from talkloom.jobs import supervisor
from talkloom.monitoring import monitored
from talkloom.proxies import behind_proxies

dev_chat = re_path(r"^ws/bots/(?P<bot>[^/]+)/dev-chats/(?P<conversation>[\w-]{1,200})$", DevChat.as_asgi())  # type: ignore[arg-type]
socket_router = URLRouter([dev_chat])  # type: ignore[list-item]
sockets = same_origin_only(CookieMiddleware(sockets_in_authors_language(socket_router)))
pages = with_editor_requests(django_application)
through_django = rate_limited(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
channels = with_direct_route(with_completions(with_widget(through_django, client_of), over_limit), over_limit)
application = behind_proxies(monitored(channels))

if settings.RUNS_JOBS:
    supervisor.start()
