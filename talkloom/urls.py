from django.urls import URLResolver, include, path, re_path
from django.urls.resolvers import RoutePattern

from runtime.completions import views as completions
from runtime.conversations.api.views import chat_api
from talkloom import privacy_api, views  # noqa: F401 (it adds routes to the chat API)

chat_api.add_router("", completions.router)

urlpatterns = [
    path("api/v1/", chat_api.urls),
    path("", include("runtime.widget.urls")),
    re_path(r"^(?!(?:api|admin|static|ws)(?:/|$))", views.editor),
    # Unlike `include`, this imports it only when a request gets this far, which none of a bot's users does.
    URLResolver(RoutePattern(""), "talkloom.authoring_urls"),
]
