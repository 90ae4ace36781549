"""What it costs to open the canvas, and to drag and type in a flow of 500 nodes.

.venv/bin/python -m benchmarks.editor.canvas
"""

import statistics

from playwright.sync_api import expect

from benchmarks.editor.harness import running_editor
from tests.support.bots import bot_files, flow, form, text

NODES, ROWS = 500, 32
OPENINGS, DRAG_FRAMES, KEYSTROKES = 5, 90, 40
CARD = '.react-flow__node-step[style*="visibility: visible"]'
NEXT_PAINT = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"

# The page sends its own mouse moves, one a frame, so that no round trip to the driver counts as a frame's time.
DRAG = """async ([x, y, frames]) => {
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    const at = { clientX: x + 60 * Math.sin(frame / 4), clientY: y + 60 * Math.cos(frame / 4) };
    document.body.dispatchEvent(new MouseEvent("mousemove", { ...at, buttons: 1, bubbles: true, view: window }));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}"""


def large_flow():
    def node(number):
        position = {"x": number // ROWS * 288, "y": number % ROWS * 168}
        if number % 10 == 3:
            return form({"guests": "integer", "day": "date"}, id=f"step{number}", position=position)
        if number % 10 == 6:
            branches = [{"when": "guests > 8", "next": f"step{number + 2}"}]
            return {"type": "condition", "branches": branches, "position": position}
        return text(f"Step {number}: a table for {{{{ guests }}}} on {{{{ day }}}}.", position=position)

    return flow(*map(node, range(NODES)))


class Meter:
    """Reads Chromium's counters. They count the main thread's own CPU time, which other programs do not add to."""

    def __init__(self, page):
        self.bytes = 0
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        self.devtools.send("Network.enable")
        self.devtools.on("Network.loadingFinished", self._count)

    def _count(self, finished):
        self.bytes += finished["encodedDataLength"]

    def milliseconds(self):
        """Without the time that the driver's own commands take."""
        seconds = {
            metric["name"]: metric["value"] for metric in self.devtools.send("Performance.getMetrics")["metrics"]
        }
        return 1000 * (seconds["TaskDuration"] - seconds["DevToolsCommandDuration"])


def show(page, path):
    page.goto(path)
    page.wait_for_function("card => document.querySelector(card)", arg=CARD)
    page.evaluate(NEXT_PAINT)


def opening(bench, path):
    def once():
        with bench.window() as page:
            meter = Meter(page)
            show(page, path)
            return meter.milliseconds(), meter.bytes

    times, sizes = zip(*(once() for _ in range(OPENINGS)), strict=True)
    return f"{statistics.median(sizes) / 1000:.0f} KB, {statistics.median(times):.0f} ms of main thread"


def dragging(page, meter, card):
    box = card.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 4
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 10, y + 10, steps=2)
    page.evaluate(NEXT_PAINT)
    before = meter.milliseconds()
    frames = page.evaluate(DRAG, [x, y, DRAG_FRAMES])
    work = (meter.milliseconds() - before) / DRAG_FRAMES
    assert card.bounding_box() != box, "the card did not move"
    page.mouse.up()
    slow = statistics.quantiles(frames, n=20)[-1]
    return f"{statistics.median(frames):.1f} ms a frame (95%: {slow:.1f}), {work:.1f} ms of main thread"


def typing(page, meter):
    page.get_by_role("textbox", name="Message", exact=True).click()
    before = meter.milliseconds()
    for _ in range(KEYSTROKES):
        page.keyboard.press("a")
        page.evaluate(NEXT_PAINT)
    return f"{(meter.milliseconds() - before) / KEYSTROKES:.1f} ms of main thread a key"


def measurements(bench):
    bench.import_example("guesthouse")
    bench.import_bot("large", bot_files({"steps": large_flow()}))
    yield "Open the guesthouse, empty cache", opening(bench, "/bots/guesthouse/flows/book")
    yield f"Open {NODES} nodes, empty cache", opening(bench, "/bots/large/flows/steps")
    with bench.window(1920, 1080) as page:
        meter = Meter(page)
        show(page, "/bots/large/flows/steps/nodes/step240")
        card = page.locator('[data-id="node:step240"]')
        yield "Drag a node, zoomed in", dragging(page, meter, card)
        yield "Type in its inspector, zoomed in", typing(page, meter)
        page.get_by_role("button", name="Fit the flow to the view").click()
        expect(page.locator(CARD)).to_have_count(NODES, timeout=30_000)
        yield "Drag a node, all visible", dragging(page, meter, card)
        yield "Type in its inspector, all visible", typing(page, meter)


if __name__ == "__main__":
    with running_editor() as running:
        for name, figures in measurements(running):
            print(f"| {name} | {figures} |", flush=True)
