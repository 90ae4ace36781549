"""What every window of the tests has: its size, its patience, and a watch for faults."""

from urllib.parse import urlsplit

PATIENCE_MS = 60_000
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`Content security policy: ${event.violatedDirective} blocked ${event.blockedURI}`));
});
"""
# Each frame of a spinner is painted by the processor that the server needs.
KEEP_STILL = """
if (matchMedia("(prefers-reduced-motion)").matches) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("*, ::before, ::after { animation: none !important; transition: none !important }");
  document.adoptedStyleSheets.push(sheet);
}
"""


def new_context(browser, **options):
    context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"} | options)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(REPORT_VIOLATIONS + KEEP_STILL)
    return context


def watch(page, faults, *own_urls):
    """Adds to `faults` each page error, policy violation and request to a host other than those."""

    def check_host(request):
        if urlsplit(request.url).netloc not in ("", *(urlsplit(url).netloc for url in own_urls)):
            faults.append(f"Request to {request.url}")

    page.on("request", check_host)
    page.on("websocket", check_host)
    page.on("pageerror", lambda error: faults.append(error.stack or error.message))
