from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

# Monaco sets inline styles, and a bot's message may be an image.
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: https:; base-uri 'none'"


@require_safe
@never_cache
def editor(request: HttpRequest) -> HttpResponse:
    page = settings.EDITOR_DIR / "index.html"
    if not page.exists():
        return HttpResponse("The editor has not been built. Run `make run`.", status=503, content_type="text/plain")
    return HttpResponse(page.read_bytes(), headers={"Content-Security-Policy": POLICY})
