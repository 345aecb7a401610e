"""The statements of a message as they are gathered, and the order in which its tasks are to be done."""

from itertools import takewhile

from msgspec.structs import replace

from backend.messages.request import Act, Description, Limit, Mention, Restriction, Sort, State, Statement, Task
from backend.world.processes import processes

Links = frozenset[str]  # how a clause joins the others: "then", "correction"
_HANDLING = {Act.MOVE, Act.HOLD}


class Script:
    """Statements stay in the order said, for pronouns to follow. A task's `stage` says when it is done."""

    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.purposes: list[str] = []  # the words of tasks that only explain another
        self.dangling: list[str] = []  # conditions with nothing to govern
        self.is_in_order = False  # "in that order"
        self._stage = 0
        self._sentence = 0  # the index of this sentence's first statement
        self._is_looking_back = False  # "A, after doing B"
        self._postponed: list[int] = []  # "before you do A, ...": A waits for the rest of its sentence
        self._said_last: list[int] = []
        self._put_off: list[int] = []  # "Do A last. First do B, then C": A waits for the rest of the message

    def end(self) -> None:
        for index in self._put_off:
            self._restage(index, self._stage + 1)

    def begin_sentence(self) -> None:
        self._sentence, self._is_looking_back = len(self.statements), False

    def end_sentence(self) -> None:
        for index in self._postponed:
            self._restage(index, self._stage + 1)
        if self._postponed:
            self._stage += 1
        self._postponed = []

    @property
    def last(self) -> Task | None:
        """The last task."""
        return next(reversed(self._tasks().values()), None)

    @property
    def latest(self) -> Statement | None:
        """The last statement of any kind."""
        return self.statements[-1] if self.statements else None

    @property
    def sentence_has_a_task(self) -> bool:
        return any(index >= self._sentence for index in self._tasks())

    @property
    def has_started_a_process(self) -> bool:
        return any(map(_starts_a_process, list(self._tasks().values())[: -1 if self.sentence_has_a_task else None]))

    @property
    def routine(self) -> list[Task]:
        """The last task that names its theme, and those after it, which go on with "it"."""
        tasks = list(self._tasks().values())
        named = [index for index, task in enumerate(tasks) if task.theme and task.theme.pronoun not in ("it", "them")]
        return tasks[named[-1] if named else -1 :]

    def change_last(self, statement: Statement) -> None:
        self.statements[max(self._tasks())] = statement

    def withdraw_last(self) -> None:
        """Its theme is still there to be referred to."""
        if self.last:
            self.change_last(Mention(self.last.theme or Description(), words=self.last.words))

    def add(self, task: Task, links: Links) -> None:
        """At the stage that its links give it."""
        is_first = not self.sentence_has_a_task
        if "first" in links and is_first:
            self._put_off += self._said_last
        if "last" in links and not self.last:
            self._put_off.append(len(self.statements))
        elif "last" in links:
            self._said_last.append(len(self.statements))
        self.statements.append(replace(task, stage=self._stage_for(links)))
        if "after" in links and is_first:
            self._stage += 1

    def note_a_purpose(self, task: Task) -> None:
        """It is not to be done, but what it would hold may be referred to."""
        self.purposes.append(task.words)
        if task.act == Act.PROCESS and self.last and self.last.act == Act.MOVE:
            self.change_last(replace(self.last, purpose=task.verb))
        if task.act == Act.HOLD and task.theme:
            self.statements.append(Mention(task.theme, words=task.words))

    def limit_in_time(self) -> None:
        """To say "don't start it until it is closed" is no ban on starting it."""
        if isinstance(last := self.latest, Restriction) and last.limit == Limit.KEEP:
            self.statements[-1] = replace(last, implied=True)

    def lift_the_ban(self) -> bool:
        """What was just forbidden for a time is to be done when that time comes."""
        ban = self.latest
        if not isinstance(ban, Restriction) or not ban.state:
            return False
        self.statements[-1] = Task(Act.SET, ban.subject, state=ban.state.opposite, stage=self._stage, words=ban.words)
        return True

    def bar_the_last_place(self) -> None:
        """To say "I have mopped the hall, so go round" is to put the hall out of bounds."""
        remarks = takewhile(lambda statement: isinstance(statement, Mention), reversed(self.statements))
        named = (_place_of(remark) for remark in remarks if isinstance(remark, Mention))
        places = [place for place in named if place.sort in (Sort.SPACE, Sort.PORTAL)]
        if len(places) == 1:
            self.statements.append(Restriction(Limit.AVOID, places[0], implied=True, words=places[0].words))

    def pause(self) -> None:
        """What comes next is done after all that went before."""
        self._stage += 1

    def wait_for_it(self) -> None:
        """This sentence's tasks come after a process that is under way."""
        self._stage += 1
        for index, task in self._tasks().items():
            if index >= self._sentence and task is self.last and not _starts_a_process(task):
                self._restage(index, self._stage)

    def move_last(self, links: Links) -> None:
        """For a link that trails its task: "close the door, afterwards"."""
        if self.sentence_has_a_task and links & {"then", "first"}:
            self._restage(max(self._tasks()), self._stage + 1 if "then" in links else self._earliest() - 1)

    def takes_as_a_time(self, task: Task, links: Links) -> bool:
        """Whether the task only names an earlier one to say when, as in "after cooking it, ...". If so, heed it."""
        earlier = next((index for index, other in self._tasks().items() if _restates(task, other)), None)
        if earlier is None or not links & {"after", "before", "meanwhile"}:
            return False
        if "meanwhile" in links:
            return True
        if "after" in links:
            self._stage = self._stage_for(links) + 1
        elif self.sentence_has_a_task:
            self._restage(earlier, self._stage + 1)
        else:
            self._postponed.append(earlier)
        return True

    def _stage_for(self, links: Links) -> int:
        if "before" in links and not self.sentence_has_a_task:
            self._postponed.append(len(self.statements))
        elif "between" in links and self.last:
            self._restage(max(self._tasks()), self._stage + 1)
        elif "after" in links and self.sentence_has_a_task:
            self._stage += 1
            self._restage(max(self._tasks()), self._stage)
            self._is_looking_back = True
            return self._stage - 1
        elif self._is_looking_back and links <= {"and", "verbless"} and self.last and self.last.act == Act.HOLD:
            return self._stage - 1  # "close it, having taken out the scarf | and laid it on the bed"
        elif "first" in links and not self._postponed:
            return self._earliest() - 1
        elif links & {"then", "last", "before"} or self.is_in_order:
            self._stage += 1
        return self._stage

    def _tasks(self) -> dict[int, Task]:
        return {index: task for index, task in enumerate(self.statements) if isinstance(task, Task)}

    def _earliest(self) -> int:
        return min((task.stage for task in self._tasks().values()), default=0)

    def _restage(self, index: int, stage: int) -> None:
        if task := self._tasks().get(index):
            self.statements[index] = replace(task, stage=stage)


def _starts_a_process(task: Task) -> bool:
    return task.act == Act.PROCESS or task.state == State.ON or bool(task.purpose or task.seconds)


def _are_one_process(verb: str, other: str) -> bool:
    """After "bake it", "after cooking it" names no second process. Thawing is no cooking."""
    named = [process for process in processes() if verb in process.verbs or other in process.verbs]
    return len(named) < 2 or all(process.heats and process.name != "defrost" for process in named)


def _place_of(remark: Mention) -> Description:
    """What it is about; or, of somebody, where they are."""
    claim = remark.claim if remark.subject.sort == Sort.PERSON else None
    return claim.relation.other if claim and claim.relation else remark.subject


def _restates(task: Task, earlier: Task) -> bool:
    is_alike = (earlier.act, earlier.state) == (task.act, task.state) or {earlier.act, task.act} <= _HANDLING
    nouns = {part.noun for part in earlier.theme.parts or (earlier.theme,)} if earlier.theme else set()
    were_both_pronouns = bool(earlier.theme and earlier.theme.pronoun and task.target and task.target.other.pronoun)
    is_the_same_thing = were_both_pronouns or task.theme is None or bool(task.theme.pronoun) or task.theme.noun in nouns
    place, earlier_place = (it.target and it.target.other for it in (task, earlier))
    is_the_same_place = not place or bool(place.pronoun) or bool(earlier_place and earlier_place.noun == place.noun)
    is_another_process = task.act == Act.PROCESS and not _are_one_process(task.verb, earlier.verb)
    return is_alike and is_the_same_thing and is_the_same_place and not is_another_process
