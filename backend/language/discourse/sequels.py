"""What a statement does to those before it. Most are merely added; some complete, replace or explain another."""

import re

from msgspec.structs import replace

from backend.language.discourse import ellipsis
from backend.language.discourse.script import Links, Script
from backend.messages.request import (
    Act,
    Check,
    Fragment,
    Limit,
    Link,
    Relation,
    Restriction,
    Sort,
    State,
    Statement,
    Task,
)

When = tuple[Check, ...]
_OF_A_HAND = {"use", "using", "free", "empty", "idle", "unused"}
_WITH = re.compile(r"(?:together with|along with|as well as|plus)\b", re.IGNORECASE)
_THE_SAME = re.compile(r"\b(?:same|ditto|likewise)\b", re.IGNORECASE)
_ONLY = re.compile(r"(?:just|only)\b", re.IGNORECASE)
_GOING_ON = {"and", "then", "adding", "last", "before", "after"}


# Tasks


def add_task(script: Script, task: Task, links: Links, when: When) -> None:
    if "until" in links:  # "don't start it until the door is shut", "leave it on until the TV is on"
        links |= {"after" if script.lift_the_ban() else "then"}
    last, tool = script.last, script.latest
    if "purpose" in links and task.act == Act.PROCESS and not task.target and isinstance(tool, Fragment):
        task = replace(task, target=Relation(Link.IN, tool.subject))  # "use the oven to warm it"
        script.statements.pop()
    if _names_the_other_way(task, script.latest):
        return
    if last and last.state == State.ON and "finished" in links:
        script.change_last(last := replace(last, verb="run"))
    if last is None:
        script.add(replace(task, when=when), links)
    elif "awaited" in links and script.has_started_a_process:  # "once it is cooked"
        script.wait_for_it()
    elif _only_explains(task, last, links):
        script.note_a_purpose(task)
    elif "briefly" in links and last.act == Act.SET and last.state:  # "open it just long enough to get the bag"
        script.add(replace(task, when=when), frozenset({"then"}))
        script.add(replace(last, state=last.state.opposite, verb=""), frozenset({"then"}))
    elif task.act == Act.WAIT and (last.act in (Act.MOVE, Act.PROCESS) or last.state in (State.ON, State.CLOSED)):
        script.change_last(replace(last, seconds=task.seconds))
        script.pause()
    elif ellipsis.says_where_to_clear(task, last):
        script.change_last(replace(last, target=task.target))
    elif not script.takes_as_a_time(task, links):
        script.add(replace(_following(script, task, last, links), when=when), links)


def _names_the_other_way(task: Task, before: Statement | None) -> bool:
    """As in "those stairs are wet, so take the other ones"."""
    is_after_a_ban = isinstance(before, Restriction) and before.limit == Limit.AVOID
    is_the_other = task.theme is not None and task.theme.pronoun == "one" and task.theme.other
    return is_after_a_ban and is_the_other and not task.target


def _only_explains(task: Task, last: Task, links: Links) -> bool:
    """As in "put it in the fridge to chill", or "swap them, so each goes where the other was"."""
    theme = task.theme
    if last.act == Act.SWAP and task.act in (Act.MOVE, Act.SWAP) and "then" not in links:
        is_one_of_the_two = theme is not None and theme.pronoun == "one" and "better" in task.words
        return theme is None or is_one_of_the_two or bool(theme.pronoun and not (theme.relations or theme.attributes))
    is_complete = last.act not in (Act.GO, Act.HOLD) and (last.act != Act.MOVE or last.target is not None)
    moves = task.act == Act.MOVE and bool(task.target or (theme and theme.noun))
    sets = task.act == Act.SET and theme is not None and not task.stays and task.verb in ("", "open", "close", "shut")
    return "purpose" in links and is_complete and not (moves or sets)


def _following(script: Script, task: Task, last: Task, links: Links) -> Task:
    """The task with what it takes over from the one before, which it may replace."""
    is_gapped = {"verbless", "and"} <= links and script.sentence_has_a_task and task.act == Act.MOVE
    if is_gapped and last.act == Act.PROCESS and task.theme and not task.theme.pronoun:
        return replace(task, act=Act.PROCESS, verb=last.verb)  # "cook this in the oven and that on the hob"
    if is_gapped and last.act == Act.CLEAR and last.target and last.verb == "empty":
        return replace(task, act=Act.CLEAR, verb=last.verb)  # "empty this into the sink and that onto the bench"
    is_company = {"verbless", "adding"} <= links and script.sentence_has_a_task and task.target
    if is_company and last.act in (Act.MOVE, Act.HOLD) and not last.target and _WITH.match(task.words):
        script.change_last(
            replace(last, act=Act.MOVE, target=task.target)
        )  # "take it, along with the pen, to the hall"
    sets_a_room = last.act == Act.SET and last.theme and last.theme.sort == Sort.SPACE
    is_an_aim = last.act in (Act.UNKNOWN, Act.CLEAR) or sets_a_room
    if "restating" in links and is_an_aim and not last.target:
        script.withdraw_last()  # "air the room by opening the door"
    elif "correction" in links:
        script.withdraw_last()
        if task.act in (Act.MOVE, Act.HOLD) and task.target is None and last.act == Act.MOVE:
            return replace(task, act=Act.MOVE, target=last.target)
    return task


# Restrictions


def add_restriction(script: Script, restriction: Restriction, links: Links, when: When) -> None:
    if "permitted" in links and _only_permits(restriction, script):
        return
    if "needless" in links and restriction.limit == Limit.AVOID:
        return
    if "correction" in links and restriction.hand:
        script.statements = [s for s in script.statements if not (isinstance(s, Restriction) and s.hand)]
    before = script.latest
    if isinstance(before, Restriction) and before.hand and _is_about_that_hand(restriction):
        script.statements[-1] = replace(before, implied=False)
    elif _is_about_what_was_loaded(restriction, script.last):
        script.add(Task(Act.SET, restriction.subject, state=State.OPEN, stays=True, words=restriction.words), links)
    elif some := ellipsis.left_behind(restriction, script.last):
        script.statements.append(Fragment(some, excludes=True, words=restriction.words))
    else:
        standing = restriction.standing or "standing" in links
        script.statements.append(replace(restriction, when=when, standing=standing))


def _only_permits(restriction: Restriction, script: Script) -> bool:
    """As in "you can go through the kitchen"; but after a remark on the hands, "you can use your left" picks one."""
    is_after_a_remark = any(isinstance(s, Restriction) and s.hand for s in script.statements)
    is_of_a_hand = bool(restriction.hand) and "use" in restriction.words.lower().split() and not is_after_a_remark
    return restriction.limit == Limit.PASS or is_of_a_hand


def _is_about_what_was_loaded(ban: Restriction, last: Task | None) -> bool:
    """As in "put it in the oven and don't close the door"."""
    is_loading = last is not None and last.target is not None and last.target.link in (Link.IN, Link.INTO)
    it = ban.subject
    is_its_door = it is not None and (
        it.pronoun == "it" or (it.sort == Sort.PORTAL and not (it.relations or it.plural))
    )
    return is_loading and is_its_door and ban.state == State.OPEN and not ban.implied


def _is_about_that_hand(restriction: Restriction) -> bool:
    """As in "your right gripper is sticky, so don't use it", or "so use the other hand"."""
    if restriction.limit == Limit.FREE_HAND:
        return not restriction.hand and not {"that", "other"}.isdisjoint(restriction.words.lower().split())
    is_about_it = restriction.subject is not None and restriction.subject.pronoun == "it"
    return is_about_it and not _OF_A_HAND.isdisjoint(restriction.words.split())


# Fragments


def add_fragment(script: Script, fragment: Fragment, links: Links, when: When) -> None:
    last, before = script.last, script.latest
    corrects = (fragment.corrects or "correction" in links) and "adding" not in links
    only_orders = fragment.order and not links & {"and", "then"}
    goes_on = links & _GOING_ON and not (corrects or fragment.excludes or only_orders)
    if last and when and last.when != when and not only_orders:
        script.statements.append(replace(ellipsis.varied(last, fragment), when=when))
    elif last and (listing := ellipsis.listing(last, fragment, "listed" in links)):
        script.change_last(listing)
    elif last and "adding" in links and _THE_SAME.search(fragment.words) and not isinstance(before, Restriction):
        for task in ellipsis.done_again(script.routine, fragment):
            script.add(task, links & {"then"})
    elif isinstance(before, Restriction) and before.state and _ONLY.match(fragment.words) and not fragment.link:
        setting = Task(Act.SET, fragment.subject, state=before.state.opposite, when=when, words=fragment.words)
        script.add(setting, links)  # "don't turn off the fridge, just the oven"
    elif last and links & {"and", "adding"} and (restriction := ellipsis.restricted_too(before, fragment)):
        script.statements.append(restriction)
    elif whole := ellipsis.list_continued(before, fragment):
        script.statements[-1] = whole
    elif not corrects and (delivery := ellipsis.delivery(before, fragment, last)):
        script.statements.pop()
        script.add(delivery, links)
    elif last and goes_on and (repeated := ellipsis.repeated(_as_corrected(last, before), fragment)):
        script.add(repeated, links)
    else:
        adds = bool(links & {"adding", "and"}) and not corrects
        script.statements.append(replace(fragment, corrects=corrects, adds=adds))


def _as_corrected(last: Task, before: Statement | None) -> Task:
    """In "no, on the desk, and the pen too", the pen goes on the desk."""
    if last.target and isinstance(before, Fragment) and before.corrects and before.link:
        return replace(last, target=Relation(before.link, before.subject))
    return last
