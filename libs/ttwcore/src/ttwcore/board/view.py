"""Cuts the board's view from its state, for the Patron or for the public."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ttwcore.board._outcomes import Headroom, outcomes
from ttwcore.board.entering import pause_options
from ttwcore.board.graph import Graph, Node
from ttwcore.board.progress import pause_id
from ttwcore.board.reader import Reader
from ttwcore.board.state import Attempt, TrailEntry, UnitState
from ttwcore.board.table import BoardTable
from ttwcore.contracts import board as views
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board import SEALED, Audience, Choice, Stage
from ttwcore.contracts.board_jobs import Packet

SUMMARY_LENGTH = 900
MOST_NAMED = 5


@dataclass(frozen=True)
class Lens:
    """Who looks at which run, and whose texts they want: every node's, one node's, or none."""

    run: str
    engines: Mapping[str, str]
    audience: Audience = "patron"
    texts: bool = True
    node: str | None = None
    headroom: Headroom | None = None
    """With it, each pause says what its answers pay and cost."""

    def shows(self, node: str) -> bool:
        return self.texts and self.node in (None, node)

    def shown(self, graph: Graph) -> Sequence[str]:
        if not self.texts:
            return ()
        return graph.order if self.node is None else [*{self.node} & graph.nodes.keys()]


def wanted_texts(table: BoardTable, lens: Lens) -> list[str]:
    """The hashes that `board_view` needs."""
    reader = Reader(table, lens.audience, None)
    cut = _Cut(table, lens, reader)
    cut.pauses()
    for node in map(table.graph.nodes.__getitem__, lens.shown(table.graph)):
        reader.passages(table.graph.papers(node))
        cut.artifacts(node)
        cut.routed(node)
        cut.curation(node)
        if table.peek(node.id).output:
            cut.output(node.id)
    for unit in table.state.units.values() if lens.texts else ():
        reader.passages(entry.packet for entry in unit.trail if lens.shows(entry.node))
    return sorted(reader.wanted)


def reading_of(entry: TrailEntry) -> views.Reading:
    return views.Reading(
        node=entry.node,
        turn=entry.turn,
        via=entry.via,
        origin=entry.packet.origin,
        passages=entry.packet.count,
        incriminating=bool(entry.packet.secrets),
    )


def board_view(table: BoardTable, lens: Lens, texts: Mapping[str, str]) -> views.BoardView:
    return _Cut(table, lens, Reader(table, lens.audience, texts)).view()


@dataclass(frozen=True)
class _Cut:
    table: BoardTable
    lens: Lens
    reader: Reader

    def view(self) -> views.BoardView:
        graph, state = self.table.graph, self.table.state
        nodes = [graph.nodes[name] for name in graph.order]
        worked = [node for node in nodes if self.table.peek(node.id).output]
        return views.BoardView(
            name=graph.name,
            texts=self.lens.texts,
            nodes={node.id: self.node(node, self.disputed_upstream[node.id]) for node in nodes},
            units={name: self.unit(name, worked) for name in graph.units},
            pauses=self.pauses(),
            node_output={node.id: self.output(node.id) for node in worked},
            routed_context={node.id: some for node in nodes if (some := self.routed(node))},
            curation={node.id: done for node in nodes if (done := self.curation(node))},
            decisions=[self.decision(node) for node in nodes if node.id in state.decisions],
            sources=self.sources(nodes),
            grantable=sorted(graph.grantable),
        )

    def markdown(self, node: str, packets: list[Packet], *, cited: bool = False) -> str:
        return self.reader.markdown(packets, cited=cited) if self.lens.shows(node) else ""

    @cached_property
    def disputed_upstream(self) -> dict[str, list[str]]:
        """For each node, the first few disputed results that it follows from."""
        graph, found = self.table.graph, dict[str, list[str]]()
        for name in graph.order:
            above = graph.nodes[name].requires
            disputed = {one for one in above if self.table.peek(one).dispute}
            disputed.update(*(found[one] for one in above))
            found[name] = sorted(disputed, key=graph.rank.__getitem__)[:MOST_NAMED]
        return found

    def node(self, node: Node, disputed_upstream: list[str]) -> views.NodeView:
        here = self.table.peek(node.id)
        output, attempt, files = here.output, here.attempt, self.artifacts(node)
        rests_on = disputed_upstream if here.depth else []
        stale = here.stale or (
            f"it rests on {rests_on[0]}, which is disputed" if rests_on else None
        )
        check = output.check if output and output.check else None
        return views.NodeView(
            title=node.title,
            task=node.task,
            phase=node.phase,
            at=node.at,
            requires=sorted(node.requires, key=self.table.graph.rank.__getitem__),
            requires_deepened=sorted(name for name, depth in node.requires.items() if depth > 1),
            context=[
                views.EdgeView(origin=edge.origin, method=edge.method, allow_full=edge.allow_full)
                for edge in node.context
            ],
            sources=list(node.sources),
            options=[option.name for option in node.options],
            status=self.table.status(node),
            missing=self.table.missing(node),
            unit=attempt.unit if attempt else None,
            stage=attempt.stage if attempt else None,
            revision=here.revision,
            depth=here.depth,
            page="disputed" if here.dispute or stale else "active" if output else "seed",
            dispute=here.dispute,
            failure=here.failure,
            worked_by=output.unit if output else None,
            instinct=output is not None and output.instinct,
            edited=output is not None and output.edited,
            pulled_full=output is not None and output.pulled_full,
            notes=output.notes if output else [],
            artifact=next(iter(files), None),
            chapter=node.chapter,
            cost=node.cost,
            reward=node.reward,
            reward_paid=here.reward_paid,
            done=bool(here.depth) and not (here.dispute or stale),
            stale=stale,
            rests_on=rests_on,
            artifacts=files,
            check=node.check,
            check_passed=not check.failure if check and check.command == node.check else None,
            decided_ahead=here.decided_ahead,
            failed_unit=here.failed.unit if here.failed else None,
            named_unit=node.unit,
        )

    def artifacts(self, node: Node) -> list[views.ArtifactView]:
        output, shown = self.table.peek(node.id).output, self.lens.shows(node.id)
        is_open = node.paths and output and not self.reader.sealed(output.written)
        refs = output.built(node.paths) if output and is_open else {}
        return [
            views.ArtifactView(
                path=path,
                ref=refs.get(path),
                content=self.reader.text(refs[path]) if shown and path in refs else None,
            )
            for path in node.paths
        ]

    def unit(self, name: str, worked: list[Node]) -> views.UnitView:
        unit = self.table.state.units.get(name) or UnitState()
        outputs = ((node.id, self.table.peek(node.id).output) for node in worked)
        shown = (entry for entry in unit.trail if self.lens.shows(entry.node))
        return views.UnitView(
            **dict(self.table.graph.units[name]),
            engine=self.lens.engines.get(name),
            node=unit.node,
            worked=[node for node, output in outputs if output and output.unit == name],
            context_access=unit.context_access,
            revoked=unit.revoked,
            readings=[*map(reading_of, unit.trail)],
            trail=[item for entry in shown for item in self.trail_items(entry)],
        )

    def trail_items(self, entry: TrailEntry) -> list[views.TrailItem]:
        where = reading_of(entry).model_dump(exclude={"passages"})
        return [
            views.TrailItem(
                **passage.__dict__,
                **where,
                sealed=bool(entry.packet.secrets) and passage.text == SEALED,
            )
            for passage in self.reader.passages([entry.packet])
        ]

    def pauses(self) -> list[views.PauseView]:
        return [self.pause(*one) for one in self.table.attempts(Stage.PAUSED, Stage.DECIDING)]

    def pause(self, node: Node, attempt: Attempt) -> views.PauseView:
        options, advice = pause_options(self.table, node, attempt), attempt.advice
        title = self.table.graph.units[attempt.unit].title
        read = [packet for handout in attempt.handouts for packet in handout.packets]
        reason, room = advice.advice_reason if advice else None, self.lens.headroom
        if advice:
            message = f"{title} has weighed the options on {node.id}. The decision is yours."
            earlier = self.table.state.decisions.get(node.id)
            # An edit elsewhere must not undo a decision that the player took against advice.
            stands = earlier and earlier.choice != earlier.advice and self.table.peek(node.id).stale
            wishes = (earlier.choice if earlier and stands else None, advice.advice)
            default = next((one for one in wishes if one and one in options), options[0])
        else:
            routes = ", ".join(f"{edge.origin} ({edge.method})" for edge in node.context)
            message = f"{title} stands on {node.id}, with context from {routes}."
            default = Choice.PROCEED.value
        return views.PauseView(
            id=pause_id(node, attempt),
            node=node.id,
            unit=attempt.unit,
            kind="decision" if advice else "context",
            message=message,
            options=options,
            default=default,
            advice=advice.advice if advice else None,
            advice_reason=SEALED if reason and self.reader.sealed(read) else reason,
            summary=self.summary(node) if attempt.summary_shown and not advice else None,
            outcomes=outcomes(self.table, node, attempt, room) if room else {},
        )

    def summary(self, node: Node) -> str:
        """What lies behind each edge, from what is already written. No model is asked."""
        parts = []
        for edge in node.context:
            full = self.table.full(edge.origin)
            held = sum(packet.count for packet in full)
            routed = sum(packet.count for packet in self.table.routed(node, edge) or ())
            sealed = self.reader.sealed(full)
            findings = self.reader.passages(self.table.findings(edge.origin))
            parts.append(
                f"{edge.origin} holds {held} passages, of which {routed} reach this hex"
                f"{f' and {sealed} are sealed' if sealed else ''}. Its findings: "
                + plain_line(" ".join(passage.text for passage in findings), SUMMARY_LENGTH)
            )
        return "\n\n".join(parts)

    def output(self, name: str) -> views.OutputView:
        full = self.table.full(name)
        return views.OutputView(
            full=self.markdown(name, full),
            curated=self.markdown(name, self.table.curated(name)),
            findings=self.markdown(name, self.table.findings(name), cited=True),
            output_locale=f"runtime/{self.lens.run}/nodes/{name}.md",
            passages=sum(packet.count for packet in full),
            sealed=self.reader.sealed(full),
        )

    def routed(self, node: Node) -> dict[str, str]:
        edges = ((edge.origin, self.table.routed(node, edge)) for edge in node.context)
        return {origin: self.markdown(node.id, some) for origin, some in edges if some is not None}

    def curation(self, node: Node) -> dict[str, views.CurationView]:
        found = {}
        for origin, route in sorted(self.table.peek(node.id).routes.items()):
            done, shown = route.selection, self.lens.shows(node.id)
            found[origin] = views.CurationView(
                state=route.state,
                kept=done.kept.count if done else 0,
                dropped=done.dropped if done else 0,
                sealed=sum(packet.count for packet in self.table.full(origin) if packet.secrets),
                tokens=done.tokens if done else 0,
                source_tokens=done.source_tokens if done else 0,
                verdicts=self.reader.verdicts(done.report) if done and shown else [],
            )
        return found

    def decision(self, node: Node) -> views.DecisionView:
        decision, rejected = self.table.state.decisions[node.id], self.table.rejected(node.id)
        return views.DecisionView(
            node=node.id,
            choice=decision.choice,
            rejected=rejected,
            advice=decision.advice,
            written_in=len(rejected) == len(node.options),
        )

    def sources(self, nodes: list[Node]) -> dict[str, views.SourceView]:
        readers: dict[str, list[str]] = {}
        for node in nodes:
            for key in node.sources:
                readers.setdefault(key, []).append(node.id)
        found = {}
        for key, names in sorted(readers.items()):
            source = self.table.graph.sources[key]
            packet = self.table.graph.paper(names[0], key)
            found[key] = views.SourceView(
                name=source.name,
                ref=source.passages.ref,
                size=source.size,
                count=source.passages.count,
                nodes=names,
                passages=self.reader.passages([packet]) if any(map(self.lens.shows, names)) else [],
            )
        return found
