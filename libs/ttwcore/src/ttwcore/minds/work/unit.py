"""A unit's work on one hex, by its model or on instinct."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from ttwcore.contracts.board import Passage, Phase, Via
from ttwcore.contracts.board_jobs import Work, WorkBrief
from ttwcore.contracts.chat import HOW_TO_RAISE, Message
from ttwcore.documents import (
    as_markdown,
    keep,
    pack,
    split,
    tokens,
    unpack,
)
from ttwcore.minds.work import _building, instinct, replies
from ttwcore.minds.work._files import built_passages
from ttwcore.minds.work.calls import CallFailed, Calls
from ttwcore.minds.work.kit import Kit
from ttwcore.minds.work.pieces import pieces

LONGEST_REPLY, LONGEST_ADVICE, LONGEST_IN_A_TURN = 4096, 200, 80
TEMPLATE_TOKENS = _building.TEMPLATE_TOKENS
LEAST_ROOM = 60
GUIDANCE = (Via.DECISION, Via.FEEDBACK)


@dataclass
class UnitTask:
    """One brief, laid out. Its prompts hold the task and the handouts, and nothing else."""

    brief: WorkBrief
    texts: Mapping[str, str]
    calls: Calls
    kit: Kit
    out: dict[str, str] = field(default_factory=dict)
    """The texts that the work made, for the caller to store."""
    notes: list[str] = field(default_factory=list)

    def handed(self, *vias: Via) -> list[Passage]:
        handouts = (handout for handout in self.brief.handouts if handout.via in vias)
        return unpack((packet for one in handouts for packet in one.packets), self.texts)

    def material(self) -> list[Passage]:
        """Without the extracts that only repeat a source, and with any draft last."""
        return list(self._material)

    @cached_property
    def _material(self) -> list[Passage]:
        read = self.handed(*(via for via in Via if via not in (*GUIDANCE, Via.DRAFT)))
        quoted = {(passage.text, passage.headings) for passage in read if not passage.written}
        fresh = [one for one in read if not (one.written and (one.text, one.headings) in quoted)]
        return [*fresh, *self.handed(Via.DRAFT)]

    def on_instinct(self) -> Work:
        brief, lexicon, material = self.brief, self.kit.lexicon, self.material()
        task = " ".join((brief.task, *(passage.text for passage in self.handed(Via.FEEDBACK))))
        advice = reason = None
        files: dict[str, str] = {}
        if brief.phase is Phase.DEFINE:
            advice, reason = instinct.advice(material, brief.options, lexicon)
            written = self._own(reason)
        else:
            quoted = len(self.handed(Via.DRAFT)) if brief.phase is not Phase.BUILD else 0
            chosen = instinct.extracts(material, task, lexicon, quoted)
            label = [] if quoted else self._own(instinct.LABEL)
            written = self._numbered([*label, *chosen])
            files = {path: instinct.as_file(path, brief.task, chosen) for path in brief.paths}
        picked = None
        if brief.passes_on_to:
            tasks = " ".join(brief.passes_on_to)
            picked = pack(instinct.needed_next(self.handed(Via.SOURCE), tasks, lexicon), self.out)
        self.calls.by_rule({"node": brief.node, "passages": len(written), "advice": advice})
        return Work(
            written=pack(written, self.out),
            picked=picked,
            **self._kept(files),
            advice=advice,
            advice_reason=reason,
            instinct=True,
            notes=(instinct.LABEL,),
        )

    async def by_model(self) -> Work:
        """Begins again, with smaller pieces, whenever the engine turns out to have less room."""
        believed = self.calls.profile.context
        while True:
            try:
                return await self._attempt()
            except CallFailed:
                if not self.calls.take_up_what_was_learned():
                    raise
            self.notes, self.calls.cut_short = [], 0
            if (context := self.calls.profile.context) < believed:
                self.notes.append(
                    f"The server's context holds only about {context} tokens, and not {believed}. "
                    f"To read more at once, {HOW_TO_RAISE}."
                )

    async def _attempt(self) -> Work:
        brief, material = self.brief, self.material()
        options = ", ".join(option.name for option in brief.options)
        instruction = self.kit.prompts.instructions[brief.phase].format(
            options=options, artifact=brief.artifact or "that the task describes"
        )
        advice = reason = None
        files: dict[str, str] = {}
        if brief.phase is Phase.RESEARCH:
            written = self._own(await self._read_through(material, instruction, self._reply_cap))
        elif brief.paths and not brief.brief_reply:
            files = await self._build(material)
            written = self._numbered(built_passages(brief.node, files))
        else:
            messages = self._messages(await self._condensed(material, instruction), instruction)
            if brief.phase is Phase.DEFINE:
                advice, reason = await self._advise(messages)
                written = self._own(f"Advice: {advice}. {reason}")
            elif brief.artifact:
                # A turn of the wood waits, so its papers get one short call.
                read = partial(replies.read_file, path=brief.artifact)
                files[brief.artifact] = await self.calls.call(messages, self._reply_cap, read)
                written = self._numbered(built_passages(brief.node, files))
            elif brief.phase is Phase.BUILD and not brief.brief_reply:
                written = self._own(await self._ask_for_file(messages, None))
            else:
                written = self._own(
                    await self.calls.call(messages, self._reply_cap, replies.read_text)
                )
        picked = pack(await self._pick(), self.out) if brief.passes_on_to else None
        if self.calls.cut_short:
            self.notes.append(
                f"{self.calls.cut_short} of the model's replies reached the token cap, and may end "
                "early. A larger context raises the cap."
            )
        return Work(
            written=pack(written, self.out),
            picked=picked,
            **self._kept(files),
            advice=advice,
            advice_reason=reason,
            notes=tuple(dict.fromkeys(self.notes)),
        )

    async def _build(self, material: list[Passage]) -> dict[str, str]:
        """One file at a time, each with those before it in view, in place of their drafts."""
        brief, prompts, files = self.brief, self.kit.prompts, dict[str, str]()
        others = prompts.other_files.format(paths=", ".join(brief.paths)) if brief.artifacts else ""
        for path in brief.paths:
            instruction = (
                f"{others} {prompts.instructions[Phase.BUILD].format(artifact=path)}".strip()
            )
            material = await self._condensed(material, instruction)
            shown = [
                *(one for one in material if not self._is_of(files, one)),
                *built_passages(brief.node, files, labelled=True),
            ]
            messages = self._messages(await self._condensed(shown, instruction), instruction)
            files[path] = await self._ask_for_file(messages, path)
        return files

    def _is_of(self, files: Mapping[str, str], passage: Passage) -> bool:
        return passage.source == self.brief.node and not files.keys().isdisjoint(passage.headings)

    async def _ask_for_file(self, messages: tuple[Message, ...], path: str | None) -> str:
        again = self.kit.prompts.ask_again
        return await _building.ask_for_file(self.calls, messages, self._reply_cap, path, again)

    def _kept(self, files: Mapping[str, str]) -> dict[str, Any]:
        """The fields of `Work` that name the files."""
        refs = {path: keep(text, self.out) for path, text in files.items()}
        return {"artifact": next(iter(refs.values()), None), "files": refs if len(refs) > 1 else {}}

    @property
    def _reply_cap(self) -> int:
        longest = LONGEST_IN_A_TURN if self.brief.brief_reply else LONGEST_REPLY
        return min(longest, self.calls.profile.context // 4)

    def _own(self, text: str) -> list[Passage]:
        return self._numbered(split(text, self.brief.node))

    def _numbered(self, passages: Sequence[Passage]) -> list[Passage]:
        """As this node's own passages. Deepening goes on from the draft's last number."""
        node, adds = self.brief.node, self.brief.deepen and self.brief.phase is not Phase.BUILD
        first = len(self.handed(Via.DRAFT)) + 1 if adds else 1
        return [
            passage.model_copy(update={"id": f"{node}#{n}", "source": node, "written": True})
            for n, passage in enumerate(passages, first)
        ]

    def _messages(self, material: Sequence[Passage], instruction: str) -> tuple[Message, ...]:
        prompts, brief = self.kit.prompts, self.brief
        guidance = [
            *(passage.text for passage in self.handed(Via.DECISION)),
            *(prompts.feedback.format(text=passage.text) for passage in self.handed(Via.FEEDBACK)),
            *([prompts.deepen] if brief.deepen else []),
        ]
        shown = prompts.material.format(text=as_markdown(material))
        request = prompts.request.format(
            material=shown if material else prompts.no_material,
            task=brief.task,
            guidance="".join(f"{line}\n" for line in guidance),
            instruction=instruction,
        )
        system = prompts.system.format(title=brief.title, profile=brief.profile)
        return Message(role="system", content=system), Message(role="user", content=request)

    def _room(self, instruction: str, reply: int) -> int:
        profile = self.calls.profile
        fixed = sum(tokens(message.content) for message in self._messages((), instruction))
        room = self.calls.prompt_room - reply - fixed - TEMPLATE_TOKENS
        if room < LEAST_ROOM:
            raise CallFailed(
                f"the task leaves no room for material in a context of {profile.context} tokens; "
                "shorten it, or give the engine a larger context"
            )
        return room

    async def _read_through(self, material: Sequence[Passage], instruction: str, cap: int) -> str:
        """The model's notes on every piece of the material."""
        piece = self.kit.prompts.piece
        parts = pieces(material, self._room(f"{piece} {instruction}", cap))
        if len(parts) == 1:
            return await self.calls.call(
                self._messages(material, instruction), cap, replies.read_text
            )
        self.notes.append(
            f"The material did not fit a context of {self.calls.profile.context} tokens, "
            f"so it was read in {len(parts)} pieces."
        )
        found = []
        for number, part in enumerate(parts, 1):
            asked = f"{piece.format(number=number, total=len(parts))} {instruction}".strip()
            try:
                messages = self._messages(part, asked)
                found.append(await self.calls.call(messages, max(cap // 2, 16), replies.read_text))
            except CallFailed as failure:
                raise CallFailed(f"{failure}, on piece {number} of {len(parts)}") from failure
        return "\n\n".join(dict.fromkeys(found))

    async def _condensed(self, material: list[Passage], instruction: str) -> list[Passage]:
        """The material itself if it fits one prompt, or else the unit's notes on all of it."""
        room = self._room(instruction, self._reply_cap)
        count = len(pieces(material, room))
        while count > 1:
            material = self._own(await self._read_through(material, "", self._reply_cap // 2))
            self.notes.append("The result was written from the unit's notes on that material.")
            count, before = len(pieces(material, room)), count
            if count >= before:
                raise CallFailed("the unit's notes are as long as the material, and do not fit")
        return material

    async def _advise(self, messages: tuple[Message, ...]) -> tuple[str, str]:
        options = self.brief.options
        schema = replies.schema_of(
            choice={"type": "string", "enum": [option.name for option in options]},
            reason={"type": "string"},
        )
        read = partial(replies.read_advice, options=options, lexicon=self.kit.lexicon)
        said = await self.calls.call(messages, min(LONGEST_ADVICE, self._reply_cap), read, schema)
        return said["choice"], said["reason"]

    async def _pick(self) -> list[Passage]:
        """The passages of its sources that the unit thinks the next tasks need."""
        template, tasks = self.kit.prompts.pick, " ".join(self.brief.passes_on_to)
        sources, cap = self.handed(Via.SOURCE), min(LONGEST_ADVICE, self._reply_cap)
        picked: list[Passage] = []
        # Each passage is shown under its own headings, which takes more room than in a text.
        for part in pieces(sources, self._room(template + tasks, cap) // 2) if sources else ():
            listed = (
                f"[{n}] {' > '.join((*one.headings[-1:], one.text))}"
                for n, one in enumerate(part, 1)
            )
            asked = template.format(passages="\n".join(listed), tasks=tasks)
            numbers = {"type": "integer", "enum": list(range(1, len(part) + 1))}
            schema = replies.schema_of(
                keep={"type": "array", "items": numbers, "maxItems": len(part)}
            )
            read = partial(replies.read_kept, count=len(part))
            said = await self.calls.call((Message(role="user", content=asked),), cap, read, schema)
            picked += (part[number - 1] for number in said["keep"])
        return picked


Desk = UnitTask
