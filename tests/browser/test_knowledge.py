from playwright.sync_api import expect

from tests.browser.newcomer import Newcomer
from tests.support.documents import SCAN, pdf

FILES = {
    "guide.pdf": pdf("# Welcome\nThe Heron has six rooms.", "# Dogs\nDogs sleep in the kennel behind the barn."),
    "prices #1.csv": "Extra;Price\r\nSauna;9,00 €\r\nRowing boat;12,00 €\r\n".encode("cp1252"),
    "scan.pdf": pdf(SCAN),
    "old.doc": b"\xd0\xcf\x11\xe0",
}


def test_an_author_adds_files_tries_them_and_deploys(signed_in, in_german, new_bot):
    me, page = Newcomer(signed_in, "de"), signed_in.page
    page.goto(f"/bots/{new_bot}")
    me.press("knowledge.add")
    me.sees("knowledge.empty")
    me.look("no-knowledge")

    with page.expect_file_chooser() as chooser:
        me.press("knowledge.upload")
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in FILES.items()])
    files = me.find("region", "knowledge.files")
    expect(files.get_by_role("alert")).to_contain_text("old.doc")
    expect(files.get_by_role("link", name="scan.pdf")).to_contain_text("OCR")
    expect(files.get_by_role("link", name="guide.pdf")).to_contain_text(
        me.word("knowledge.states.ready_other", count=2)
    )
    me.fill("knowledge.search.question", "Where do dogs sleep?")
    expect(me.find("region", "knowledge.search.title").get_by_role("listitem").first).to_contain_text("the barn")
    me.look("knowledge")

    files.get_by_role("link", name="prices").click()
    expect(me.find("group", "knowledge.passages")).to_contain_text("Price: 9,00 €")
    me.press("knowledge.moveNamed", name="prices #1.csv")
    me.fill("knowledge.newName", "extras/prices #1.csv")
    me.press("knowledge.move")
    expect(files.get_by_role("heading", name="extras")).to_be_visible()
    me.look("knowledge-file")
    me.press("versions.history")
    me.sees("knowledge.changes.added")

    page.goto(f"/bots/{new_bot}")
    me.studio.page.locator(".react-flow__node", has_text="greet").click()
    me.add_node("knowledge")
    me.press("knowledge.node.more")
    me.fill("knowledge.node.question", "Where do dogs sleep?")
    me.press("chat.restart")
    expect(me.chat).to_contain_text("behind the barn")
    expect(me.find("list", "knowledge.sources")).to_contain_text(f"guide.pdf · {me.word('knowledge.page', page=2)}")
    me.look("knowledge-node")
    me.chat.get_by_text("behind the barn").click()
    me.sees("knowledge.searched")
    me.look("knowledge-cause")

    me.press("deploy.deploy")
    expect(page.get_by_role("dialog").get_by_role("link", name="OCR")).to_be_visible()
    me.look("knowledge-deploy")
    page.get_by_role("dialog").get_by_role("link", name="OCR").click()
    me.press("common.deleteNamed", name="scan.pdf")
    me.press("knowledge.delete")
    expect(files.get_by_role("link")).to_have_count(2)
    me.press("deploy.deploy")
    page.get_by_role("dialog").get_by_role("button", name=me.word("deploy.deploy"), exact=True).click()
    me.sees("deploy.done", number=1)
    assert not me.findings, "\n".join(me.findings)


def test_dropped_files_land_where_they_are_held_and_outdate_test_results(studio, tmp_path):
    page = studio.page
    browser = page.context.new_cdp_session(page)
    files = page.get_by_role("region", name="Knowledge files")

    def drag(kind, path, target):
        box = target.bounding_box()
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 9, "y": box["y"] + 9, "data": data})

    def drop(path, target):
        for kind in ("dragEnter", "dragOver", "drop"):
            drag(kind, path, target)

    (kettle := tmp_path / "manuals/kettle").mkdir(parents=True)
    (care := kettle / "care.txt").write_text("Descale it monthly.")
    (kettle / "old.doc").write_bytes(FILES["old.doc"])
    studio.button("Add files").click()
    expect(files).to_be_visible()
    drop(kettle.parent, studio.chat)
    expect(files.get_by_role("heading", level=3)).to_have_text(["manuals", "manuals/kettle"])
    files.get_by_role("alert").get_by_role("button", name="Close").click()
    expect(files.get_by_role("alert")).to_be_hidden()

    studio.button("Save as test").click()
    studio.rename("Name", "Greets")
    studio.link("Open the test").click()
    studio.button("Run").click()
    expect(page.get_by_role("img", name="Passed", exact=True).first).to_be_visible()

    page.keyboard.press("ControlOrMeta+k")
    page.get_by_role("dialog").get_by_role("combobox").fill("care")
    page.get_by_role("option", name="manuals/kettle/care.txt").click()
    care.write_text("Descale it weekly.")
    folder = files.get_by_role("heading", name="manuals/kettle")
    drag("dragEnter", care, folder)
    drag("dragOver", care, folder)
    expect(files.locator("[data-over]")).to_have_attribute("data-folder", "manuals/kettle")
    drag("drop", care, folder)
    expect(files).to_contain_text("manuals/kettle/care.txt was replaced")
    expect(page.get_by_role("group", name="Passages")).to_contain_text("weekly")
    studio.link("Tests").click()
    expect(page.get_by_role("img", name="Passed, out of date").first).to_be_visible()
