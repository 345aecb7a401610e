"""Node-link diagrams. pyvis builds them; graph.js stands in for its template, which loads from CDNs and writes HTML."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from app.console.assets import mount


class Node(Struct, frozen=True):
    id: str
    label: str
    tooltip: str = ""
    colour: str = "thing"  # a name from the palette, as in a timeline
    selected: bool = False


class Edge(Struct, frozen=True):
    source: str
    target: str
    label: str = ""
    dashed: bool = False


def graph(
    nodes: Iterable[Node],
    edges: Iterable[Edge],
    *,
    key: str,
    height: int = 420,
    tree: bool = False,
    on_pick: Callable[[str], None] | None = None,
) -> None:
    """A `tree` grows from left to right. `on_pick` gets the id of a clicked node. All text stays text."""
    from pyvis.network import Network  # it imports IPython, which only pages with a graph should wait for

    network = Network(directed=True)
    for node in nodes:
        details = {"title": node.tooltip} if node.tooltip else {}
        network.add_node(node.id, node.label, shape="box", color=node.colour, marked=node.selected, **details)
    for edge in edges:
        network.add_edge(edge.source, edge.target, label=edge.label, dashes=edge.dashed)
    drawn_nodes, drawn_edges, *_ = network.get_network_data()
    data = {"nodes": drawn_nodes, "edges": drawn_edges, "tree": tree, "height": height}
    mount("graph", data, key=key, on_pick=on_pick)
