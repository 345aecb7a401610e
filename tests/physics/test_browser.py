"""Rehearsal as an operator meets it, in Chromium."""

from playwright.sync_api import expect

from backend.service import scenes
from backend.storage.schema import new_id
from benchmarks.browser import say, settled
from tests.physics.cells import workcell

NODE = """(graph, words) => {
  const node = graph.network.body.data.nodes.get().find((each) => each.label.replaceAll("\\n", " ").includes(words));
  return graph.network.canvasToDOM(graph.network.getPosition(node.id));
}"""


def test_task_one_fails_is_repaired_replayed_approved_and_executed(page, server):
    cell = scenes.store(server.service, new_id(), workcell(1)).name
    page.goto(server.url(scene=cell))
    say(page, "Open the microwave")
    expect(page.get_by_text("I rehearsed the plan and repaired it.")).to_contain_text("knocks the tennis ball off")
    page.get_by_role("link", name="Review the plan").click()
    settled(page)

    expect(page.locator(".st-key-rehearsal")).to_contain_text("held in 10 of 10")
    expect(page.locator(".ft-step", has_text="Pick up the tennis ball")).to_contain_text("repaired")
    tree = page.locator(".st-key-planning-tree")
    expect(tree.locator(".ft-stage[data-drawn]")).to_have_count(2)
    expect(tree).to_contain_text("Failed: Open the microwave")
    expect(tree.get_by_text("Swept or struck")).to_be_visible()

    graph = tree.locator(".ft-graph")
    graph.locator("canvas").scroll_into_view_if_needed()
    graph.click(position=graph.evaluate(NODE, "Put the tennis ball"))
    expect(tree).to_contain_text("Passed: Put the tennis ball on the workbench")
    repaired = tree.locator(".st-key-rehearsal-repaired")
    expect(repaired).to_contain_text("Before the first step")
    repaired.get_by_role("slider").press("End")
    expect(repaired).to_contain_text("Open the microwave")

    page.get_by_role("button", name="Approve and run").click()
    expect(page.get_by_text("Finished").first).to_be_visible()
    things = scenes.open_scene(server.service, cell).scene.things
    assert things["microwave"].is_open and things["ball"].parent == "workbench"
