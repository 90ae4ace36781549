"""Has axe-core check a screen."""

from tests.support.wording import FRONTEND

AXE = FRONTEND / "node_modules/axe-core/axe.min.js"
SERIOUS_FINDINGS = """async (within) => {
  await Promise.allSettled(
    document.getAnimations().filter((a) => a.effect.getTiming().iterations === 1).map((a) => a.finished),
  );
  const { violations } = await axe.run(within ?? document, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ""}`));
}"""


def serious_findings(page, within=None):
    """Of a page or a frame, with the frames inside it; or of the part that a selector names."""
    for frame in (page, *getattr(page, "frames", ())):
        if not frame.evaluate("'axe' in window"):
            frame.evaluate(AXE.read_text())
    return page.evaluate(SERIOUS_FINDINGS, within)
