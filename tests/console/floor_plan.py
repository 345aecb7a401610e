"""Clicking on the floor plan of the import and edit pages."""

from benchmarks.browser import settled

PIXEL_OF = """([x, y, spot]) => {
    const chart = document.querySelector(".ft-chart"), layout = chart?._fullLayout;
    if (!layout || spot !== chart._fullData.some((trace) => trace.type === "heatmap")) return null;
    chart.scrollIntoView({block: "center"});
    const frame = chart.getBoundingClientRect(), {xaxis, yaxis} = layout;
    return [frame.x + xaxis._offset + xaxis.l2p(x), frame.y + yaxis._offset + yaxis.l2p(y)];
}"""


def click_at(page, x, y, *, spot=False):
    """At a point in metres, once the plan is ready to report a spot or an entity."""
    settled(page)
    pixel = page.wait_for_function(PIXEL_OF, arg=[x, y, spot]).json_value()
    label = page.locator(".ft-chart .hovertext")
    page.mouse.move(0, 0)  # plotly takes a click to be on what it last labelled, which may be the last click's spot
    label.wait_for(state="hidden")
    page.mouse.move(pixel[0] + 1, pixel[1])
    label.wait_for()
    page.mouse.click(*pixel)


def choose(page, label, option):
    settled(page)
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()
    page.keyboard.press("Escape")
